//! Grading each submission on its largest tiles.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use arena2048_game::agent::Role;
use arena2048_game::referee::{Offence, Outcome};

use super::file_names::GRADEBOOK_FILE;
use super::games::{CountedGame, Games};
use crate::config::{Absence, Class, Grading, Student};
use crate::gradebook::Placing;

#[derive(Clone, Debug)]
pub struct Grade {
    pub player: String,
    pub status: GradeStatus,
    pub grade: Option<f64>,
    /// Those that count, from the largest down.
    pub max_tiles: String,
    pub forfeits: u64,
    pub detail: String,
    pub(super) student: Student,
    /// The first thousand, against the Computer that counts.
    pub(super) games: Vec<GradedGame>,
    /// The largest tiles that count, from the largest down.
    pub(super) tiles: Vec<u64>,
    /// `None` unless there is a gradebook.
    pub(super) placing: Option<Placing>,
}

#[derive(Clone, Debug)]
pub(super) struct GradedGame {
    pub number: Option<u64>,
    pub score: u64,
    pub max_tile: u64,
    pub moves: Option<u64>,
    pub outcome: Option<Outcome>,
    pub detail: String,
}

const MOST_GAMES_KEPT: usize = 1000;

/// What the grades of a report were reached by.
#[derive(Clone, Debug)]
pub(crate) struct GradedBy {
    pub grading: Grading,
    pub computer: String,
    /// The text of the gradebook, filled in.
    pub gradebook: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GradeStatus {
    Ok,
    /// It forfeited some games, whose tiles still count.
    Forfeits,
    /// It never made a move.
    Broken,
    /// Some of its games have not been played, or it was refused.
    Incomplete,
    /// Nothing was handed in.
    Missing,
}

impl GradeStatus {
    pub const ALL: [Self; 5] = [
        Self::Ok,
        Self::Forfeits,
        Self::Broken,
        Self::Incomplete,
        Self::Missing,
    ];

    pub fn as_str(self) -> &'static str {
        ["ok", "forfeits", "broken", "incomplete", "missing"][self as usize]
    }

    /// `180 ok, 12 with forfeits, 8 missing`.
    pub fn counts(grades: &[Grade]) -> String {
        let count = |status: Self| {
            let count = grades.iter().filter(|row| row.status == status).count();
            let with = if status == Self::Forfeits {
                "with "
            } else {
                ""
            };
            (count > 0).then(|| format!("{count} {with}{}", status.as_str()))
        };
        Vec::from_iter(Self::ALL.into_iter().filter_map(count)).join(", ")
    }
}

/// Why there are no grades.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GradingError {
    #[error("no game was played against `{0}`")]
    UnknownComputer(String),
    #[error("grades need each game's `max_tile`")]
    NoMaxTile,
    #[error("the games were played under different rules")]
    MixedRules,
}

/// One Player's games against the Computer that counts.
#[derive(Default)]
struct StudentGames {
    games: Vec<GradedGame>,
    tiles: Vec<u64>,
    forfeits: u64,
    has_moved: bool,
    first_forfeit: Option<String>,
    /// These games say nothing about the Player.
    computer_forfeits: u64,
}

impl StudentGames {
    fn add(&mut self, game: CountedGame) {
        if self.games.len() < MOST_GAMES_KEPT {
            self.games.push(GradedGame {
                number: game.game,
                score: game.score,
                max_tile: game.max_tile.map_or(0, |tile| tile.value()),
                moves: game.moves,
                outcome: game.outcome,
                detail: game.detail.to_owned(),
            });
        }
        match game.outcome {
            Some(Outcome::Forfeit(Role::Computer, _)) => return self.computer_forfeits += 1,
            Some(Outcome::Forfeit(Role::Player, offence)) => {
                self.forfeits += 1;
                self.first_forfeit
                    .get_or_insert_with(|| describe(game, offence));
            }
            _ => self.has_moved = true,
        }
        self.has_moved |= game.moves != Some(0);
        self.tiles.extend(game.max_tile.map(|tile| tile.value()));
    }
}

fn describe(game: CountedGame, offence: Offence) -> String {
    let outcome = Outcome::Forfeit(Role::Player, offence);
    let number = game.game.map(|number| format!(" in game {number}"));
    let colon = if game.detail.is_empty() { "" } else { ", " };
    format!(
        "{outcome}{}{colon}{}",
        number.unwrap_or_default(),
        game.detail
    )
}

/// Grades every Player of the class, and any other that has games.
pub(super) fn grade(
    games: &Games,
    grading: &Grading,
    mut warn: impl FnMut(String),
) -> Result<(Vec<Grade>, GradedBy), GradingError> {
    let class = &games.class;
    let played = games.pairings.iter().map(|own| games.label(own.computer));
    let computers: Vec<_> = class.computers.iter().cloned().chain(played).collect();
    let computer = grading.computer.as_ref().or(computers.first());
    if let Some(unknown) = computer.filter(|name| !computers.contains(name)) {
        return Err(GradingError::UnknownComputer(unknown.clone()));
    }

    let mut players = Vec::new();
    let mut by_student: HashMap<String, StudentGames> = HashMap::new();
    let (mut rules, mut lacks_tiles) = (BTreeSet::new(), false);
    games.visit(|game| {
        if computer.is_some_and(|name| name == game.computer) {
            if !by_student.contains_key(game.player) {
                players.push(game.player.to_owned());
            }
            by_student
                .entry(game.player.to_owned())
                .or_default()
                .add(game);
            rules.insert(game.rules.to_owned());
            lacks_tiles |= game.max_tile.is_none();
        }
    });
    if lacks_tiles {
        return Err(GradingError::NoMaxTile);
    } else if rules.len() > 1 {
        return Err(GradingError::MixedRules);
    }

    // A bare CSV does not say what was planned.
    let most = by_student
        .values()
        .map(|own| own.tiles.len() as u64 + own.computer_forfeits)
        .max();
    let planned = class.games.or(most).unwrap_or(0);
    let mut students = students_with(class, &players);
    let gradebook = grading.read_gradebook(&mut warn).and_then(|read| {
        let no_file = |error| {
            warn(format!(
                "{GRADEBOOK_FILE} is not brought up to date: {error}; name the export in the config, and resume"
            ))
        };
        read.map_err(no_file).ok()
    });
    let placings = gradebook.as_ref().map(|it| it.join(&mut students, warn));
    let mut placings = placings.into_iter().flatten();
    let grade = |student: Student| {
        let own = by_student.remove(&student.name).unwrap_or_default();
        Grade::new(student, own, planned, grading, placings.next())
    };
    let grades = Vec::from_iter(students.into_iter().map(grade));
    let graded_by = GradedBy {
        gradebook: gradebook.map(|it| it.filled(&shares_by_row(&grades, grading))),
        computer: computer.cloned().unwrap_or_default(),
        grading: grading.clone(),
    };
    Ok((grades, graded_by))
}

fn shares_by_row(grades: &[Grade], grading: &Grading) -> BTreeMap<usize, f64> {
    let mut shares = BTreeMap::new();
    for own in grades {
        if let (Some(grade), Some(Placing::Rows(rows))) = (own.grade, &own.placing) {
            shares.extend(rows.iter().map(|&row| (row, grade / grading.full_grade())));
        }
    }
    shares
}

/// The students of `class`, and then the other `players`. If a name has two fingerprints, each
/// Player is called `name (run)`, and replaces the student who has the bare name.
fn students_with(class: &Class, players: &[String]) -> Vec<Student> {
    let by_name: HashMap<_, _> = class.students.iter().map(|own| (&*own.name, own)).collect();
    let (mut added, mut replaced) = (Vec::new(), HashSet::new());
    for name in players
        .iter()
        .filter(|name| !by_name.contains_key(name.as_str()))
    {
        let namesake = name
            .rsplit_once(" (")
            .and_then(|(bare, _)| by_name.get(bare));
        replaced.extend(namesake.map(|student| &student.name));
        let about = namesake.map(|student| student.about.clone());
        added.push(Student {
            name: name.clone(),
            about: about.unwrap_or_default(),
            absence: None,
        });
    }
    // A Player may really be called `ann (2)`, beside an `ann` who has games of her own.
    for name in players {
        replaced.remove(name);
    }
    let kept = class
        .students
        .iter()
        .filter(|own| !replaced.contains(&own.name));
    kept.cloned().chain(added).collect()
}

impl Grade {
    fn new(
        student: Student,
        mut own: StudentGames,
        planned: u64,
        grading: &Grading,
        placing: Option<Placing>,
    ) -> Self {
        let played = own.tiles.len() as u64;
        own.tiles.sort_unstable_by(|a, b| b.cmp(a));
        own.tiles.truncate(grading.best.min(played) as usize);
        let forfeit = own.first_forfeit.unwrap_or_default();
        let absence = student.absence.as_ref().filter(|_| played == 0);
        let (status, detail) = if let Some(refused @ Absence::Refused(_)) = absence {
            (GradeStatus::Incomplete, refused.to_string())
        } else if let Some(absence) = absence {
            (GradeStatus::Missing, absence.to_string())
        } else if played < planned.max(1) {
            let computer_forfeits = (own.computer_forfeits > 0)
                .then(|| format!("; the Computer forfeited {}", own.computer_forfeits));
            (
                GradeStatus::Incomplete,
                format!(
                    "{played} of {planned} games count{}",
                    computer_forfeits.unwrap_or_default()
                ),
            )
        } else if !own.has_moved {
            (GradeStatus::Broken, forfeit)
        } else if own.forfeits > 0 {
            (GradeStatus::Forfeits, forfeit)
        } else {
            (GradeStatus::Ok, forfeit)
        };
        let points: f64 = own.tiles.iter().map(|&tile| grading.points(tile)).sum();
        let is_graded = !matches!(status, GradeStatus::Missing | GradeStatus::Incomplete);
        let tiles: Vec<_> = own.tiles.iter().map(u64::to_string).collect();
        Self {
            player: student.name.clone(),
            status,
            grade: is_graded.then(|| points / own.tiles.len() as f64),
            max_tiles: tiles.join(" "),
            forfeits: own.forfeits,
            detail,
            student,
            games: own.games,
            tiles: own.tiles,
            placing,
        }
    }
}
