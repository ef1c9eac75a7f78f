//! Who is to be graded: the Players of a run, and those on its roster who handed in nothing.

use std::collections::HashSet;
use std::path::Path;

use arena2048_game::options::{Place, Problem, Value};

use super::student::{self, Student};
use super::table::find;
use super::{Config, ConfigError, Grading, RUN_FILE};

/// Who is to be graded in a run, as its record lists them.
#[derive(Clone, Debug, Default)]
pub struct Class {
    pub grading: Option<Grading>,
    /// The number of games in each pairing.
    pub games: Option<u64>,
    pub computers: Vec<String>,
    pub students: Vec<Student>,
}

impl Class {
    /// Adds the class of another run. Where both have a grading or a student, this one's is kept.
    pub fn join(&mut self, other: Self) {
        self.grading = self.grading.take().or(other.grading);
        self.games = self.games.max(other.games);
        self.computers.extend(other.computers);
        let known: HashSet<_> = self
            .students
            .iter()
            .map(|student| student.name.clone())
            .collect();
        self.students.extend(
            other
                .students
                .into_iter()
                .filter(|student| !known.contains(&student.name)),
        );
    }

    pub(crate) fn of_run(folder: &Path) -> Result<Self, ConfigError> {
        Self::of(&Config::load(folder.join(RUN_FILE))?)
    }

    /// `record` is a `run.toml`, which lists every entrant by name.
    pub fn of(record: &Config) -> Result<Self, ConfigError> {
        let listed = |key| student::listed(&record.entries, key);
        let games = find(&record.entries, "games").and_then(Value::as_integer);
        Ok(Self {
            grading: record.check_grading()?,
            games: games.map(i64::unsigned_abs),
            computers: listed("computers").map(|computer| computer.name).collect(),
            students: listed("players").chain(listed("missing")).collect(),
        })
    }
}

impl Grading {
    /// Reads the `[grading]` of a file, which may be a whole config.
    pub fn load(file: &Path) -> Result<Self, ConfigError> {
        let config = Config::load(file)?;
        let grading = config.check_grading()?.ok_or_else(|| {
            let message = "expected a table that starts with [grading]";
            config.error(Problem::new(&Place::default(), message))
        })?;
        let checked = grading.check_gradebook(&config.entries, Vec::new());
        checked.map_err(|problem| config.error(problem))?;
        Ok(grading)
    }
}
