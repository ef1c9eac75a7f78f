//! Grading each submission on its largest tiles.

use std::collections::{BTreeSet, HashMap, HashSet};

use arena2048_game::agent::Role;
use arena2048_game::referee::{Offence, Outcome};

use super::games::{CountedGame, Games};
use crate::config::{Class, Grading, Student};

#[derive(Clone, Debug)]
pub struct Grade {
    pub player: String,
    pub status: GradeStatus,
    pub grade: Option<f64>,
    /// Those that count, from the largest down.
    pub max_tiles: String,
    pub forfeits: u64,
    pub detail: String,
    /// The student's other columns in the class roster, each with its heading.
    pub(super) about: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GradeStatus {
    Ok,
    /// It forfeited some games, whose tiles still count.
    Forfeits,
    /// It never made a move.
    Broken,
    /// Some of its games have not been played.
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
    tiles: Vec<u64>,
    forfeits: u64,
    has_moved: bool,
    first_forfeit: Option<String>,
    /// These games say nothing about the Player.
    computer_forfeits: u64,
}

impl StudentGames {
    fn add(&mut self, game: CountedGame) {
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

/// Grades every Player of `class`, and any other that has games.
pub(super) fn grade(
    games: &Games,
    class: &Class,
    grading: &Grading,
) -> Result<Vec<Grade>, GradingError> {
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
    let students = students_with(class, &players);
    let grade = |student: Student| {
        let own = by_student.remove(&student.name).unwrap_or_default();
        Grade::new(student, own, planned, grading)
    };
    Ok(students.into_iter().map(grade).collect())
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
            is_missing: false,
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
    fn new(student: Student, mut own: StudentGames, planned: u64, grading: &Grading) -> Self {
        let played = own.tiles.len() as u64;
        own.tiles.sort_unstable_by(|a, b| b.cmp(a));
        own.tiles.truncate(grading.best.min(played) as usize);
        let forfeit = own.first_forfeit.unwrap_or_default();
        let (status, detail) = if student.is_missing && played == 0 {
            (
                GradeStatus::Missing,
                "the roster leads to no submission".to_owned(),
            )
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
            player: student.name,
            status,
            grade: is_graded.then(|| points / own.tiles.len() as f64),
            max_tiles: tiles.join(" "),
            forfeits: own.forfeits,
            detail,
            about: student.about,
        }
    }
}
