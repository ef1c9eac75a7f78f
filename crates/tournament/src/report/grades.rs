//! `grades.csv`: a row for each submission, graded on its largest tiles.

use std::collections::{BTreeSet, HashMap};

use arena2048_game::agent::Role;
use arena2048_game::referee::{Offence, Outcome};

use super::Games;
use super::games::CountedGame;
use crate::config::{Class, Grading, Student};
use crate::results::{Column, Field, Table};

#[derive(Clone, Debug)]
pub struct Grade {
    pub player: String,
    pub status: Status,
    pub grade: Option<f64>,
    /// Those that count, from the largest down.
    pub max_tiles: String,
    pub forfeits: u64,
    pub detail: String,
    about: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    /// It forfeited some games, which keep their tiles.
    Forfeits,
    /// It never made a move.
    Broken,
    /// Some of its games have not been played.
    Incomplete,
    /// Nothing was handed in.
    Missing,
}

impl Status {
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

/// One Player's games against the Computer that counts.
#[derive(Default)]
struct Work {
    tiles: Vec<u64>,
    forfeits: u64,
    has_moved: bool,
    first_forfeit: Option<String>,
    /// The Computer forfeited these, so they say nothing of the Player.
    spoilt: u64,
}

impl Work {
    fn add(&mut self, game: CountedGame) {
        match game.outcome {
            Some(Outcome::Forfeit(Role::Computer, _)) => return self.spoilt += 1,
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

/// Grades every Player of `class`, and any other that has games. An error says why it cannot.
pub(super) fn grade(games: &Games, class: &Class, grading: &Grading) -> Result<Vec<Grade>, String> {
    let mut computers = class.computers.clone();
    games.visit(|game| {
        if !computers.iter().any(|known| known == game.computer) {
            computers.push(game.computer.to_owned());
        }
    });
    let computer = grading.computer.as_ref().or(computers.first());
    if let Some(unknown) = computer.filter(|name| !computers.contains(name)) {
        return Err(format!("no game was played against `{unknown}`"));
    }

    let mut students = class.students.clone();
    let mut works: HashMap<String, Work> = HashMap::new();
    let (mut rules, mut lacks_tiles) = (BTreeSet::new(), false);
    games.visit(|game| {
        if computer.is_some_and(|name| name == game.computer) {
            if !works.contains_key(game.player) {
                enrol(&mut students, class, game.player);
            }
            works.entry(game.player.to_owned()).or_default().add(game);
            rules.insert(game.rules.to_owned());
            lacks_tiles |= game.max_tile.is_none();
        }
    });
    if lacks_tiles {
        return Err("grades need each game's `max_tile`".to_owned());
    } else if rules.len() > 1 {
        return Err("the games were played under different rules".to_owned());
    }

    // A bare CSV does not say what was planned.
    let most = works
        .values()
        .map(|work| work.tiles.len() as u64 + work.spoilt)
        .max();
    let planned = class.games.or(most).unwrap_or(0);
    let grade = |student: Student| {
        let work = works.remove(&student.name).unwrap_or_default();
        Grade::new(student, work, planned, grading)
    };
    Ok(students.into_iter().map(grade).collect())
}

/// A name with two fingerprints comes labelled by run, and takes the place of the bare name.
fn enrol(students: &mut Vec<Student>, class: &Class, label: &str) {
    if students.iter().any(|student| student.name == label) {
        return;
    }
    let name = label.rsplit_once(" (").map(|(name, _)| name);
    let namesake = class
        .students
        .iter()
        .find(|student| Some(student.name.as_str()) == name);
    students.retain(|student| Some(&student.name) != namesake.map(|namesake| &namesake.name));
    students.push(Student {
        name: label.to_owned(),
        about: namesake
            .map(|student| student.about.clone())
            .unwrap_or_default(),
        is_missing: false,
    });
}

impl Grade {
    fn new(student: Student, mut work: Work, planned: u64, grading: &Grading) -> Self {
        let played = work.tiles.len() as u64;
        work.tiles.sort_unstable_by(|a, b| b.cmp(a));
        work.tiles.truncate(grading.best.min(played) as usize);
        let forfeit = work.first_forfeit.unwrap_or_default();
        let (status, detail) = if student.is_missing && played == 0 {
            (
                Status::Missing,
                "the roster leads to no submission".to_owned(),
            )
        } else if played < planned.max(1) {
            let spoilt =
                (work.spoilt > 0).then(|| format!("; the Computer forfeited {}", work.spoilt));
            (
                Status::Incomplete,
                format!(
                    "{played} of {planned} games count{}",
                    spoilt.unwrap_or_default()
                ),
            )
        } else if !work.has_moved {
            (Status::Broken, forfeit)
        } else if work.forfeits > 0 {
            (Status::Forfeits, forfeit)
        } else {
            (Status::Ok, forfeit)
        };
        let points: f64 = work.tiles.iter().map(|&tile| grading.points(tile)).sum();
        let is_graded = !matches!(status, Status::Missing | Status::Incomplete);
        let tiles: Vec<_> = work.tiles.iter().map(u64::to_string).collect();
        Self {
            player: student.name,
            status,
            grade: is_graded.then(|| points / work.tiles.len() as f64),
            max_tiles: tiles.join(" "),
            forfeits: work.forfeits,
            detail,
            about: student.about,
        }
    }
}

const COLUMNS: [Column<Grade>; 6] = [
    ("player", |row| Field::Text(&row.player)),
    ("status", |row| Field::Text(row.status.as_str())),
    ("grade", |row| Field::real(row.grade)),
    ("max_tiles", |row| Field::Text(&row.max_tiles)),
    ("forfeits", |row| Field::Count(row.forfeits)),
    ("detail", |row| Field::Text(&row.detail)),
];

pub(super) fn table(grades: &[Grade]) -> Table<'_> {
    let mut table = Table::new(&COLUMNS, &grades.iter().collect::<Vec<_>>());
    let mut headings = Vec::new();
    for (heading, _) in grades.iter().flat_map(|grade| &grade.about) {
        if !headings.contains(&heading) {
            headings.push(heading);
        }
    }
    for heading in headings {
        let fields = grades.iter().map(|grade| {
            let column = grade.about.iter().find(|(name, _)| name == heading);
            column.map_or(Field::Empty, |(_, text)| Field::Text(text))
        });
        let is_taken = COLUMNS
            .iter()
            .any(|(name, _)| name.eq_ignore_ascii_case(heading));
        let prefix = if is_taken { "roster_" } else { "" };
        table.add_column(format!("{prefix}{heading}"), fields);
    }
    table
}
