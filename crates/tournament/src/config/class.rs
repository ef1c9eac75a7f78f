//! Who is to be graded: the Players of a run, and those on its roster who handed in nothing.

use std::collections::HashSet;
use std::path::Path;

use arena2048_game::options::{Entry, Options, Setting, Value};

use super::table::find;
use super::{Config, ConfigError, Grading, RUN_FILE};

/// Who is to be graded in a run, as its record lists them.
#[derive(Clone, Debug, Default)]
pub struct Class {
    pub grading: Option<Grading>,
    /// For each pairing.
    pub games: Option<u64>,
    pub computers: Vec<String>,
    pub students: Vec<Student>,
}

#[derive(Clone, Debug)]
pub struct Student {
    pub name: String,
    /// The other columns of the roster.
    pub about: Vec<(String, String)>,
    pub is_missing: bool,
}

impl Class {
    /// Adds the class of another run. What this one has already, it keeps.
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

    pub fn of_run(folder: &Path) -> Result<Self, ConfigError> {
        Self::of(&Config::load(folder.join(RUN_FILE))?)
    }

    /// `record` is a `run.toml`, which spells out every entrant.
    pub fn of(record: &Config) -> Result<Self, ConfigError> {
        let listed = |key| listed(&record.entries, key);
        let games = find(&record.entries, "games").and_then(Value::as_integer);
        Ok(Self {
            grading: record.grading()?,
            games: games.map(i64::unsigned_abs),
            computers: listed("computers").map(|computer| computer.name).collect(),
            students: listed("players").chain(listed("missing")).collect(),
        })
    }
}

/// Reads `[[missing]]`, where the record of a run keeps those on a roster who handed in nothing.
pub(super) fn read_missing(root: &mut Options) -> Vec<Value> {
    let read = |value: &Value| {
        let tables: Vec<_> = items(value)
            .iter()
            .map(|table| table.value.clone())
            .collect();
        let are_named = tables.iter().all(|table| student(table, true).is_some());
        (!tables.is_empty() && are_named).then(|| (tables, value.clone()))
    };
    let expected = "tables that start with [[missing]], each with a `name`";
    root.custom("missing", expected, None, "", read)
        .unwrap_or_default()
}

/// Those in the tables under `key`.
pub(super) fn listed(entries: &[Entry], key: &str) -> impl Iterator<Item = Student> {
    let tables = find(entries, key).map_or(&[][..], items).iter();
    tables.filter_map(move |table| student(&table.value, key == "missing"))
}

fn student(table: &Value, is_missing: bool) -> Option<Student> {
    let Value::Table(entries) = table else {
        return None;
    };
    let column = |entry: &Entry| (entry.key.clone(), entry.setting.value.to_string());
    Some(Student {
        name: find(entries, "name")?.as_text()?.to_owned(),
        about: match find(entries, "about") {
            Some(Value::Table(columns)) => columns.iter().map(column).collect(),
            _ => Vec::new(),
        },
        is_missing,
    })
}

fn items(value: &Value) -> &[Setting] {
    match value {
        Value::List(items) => items,
        _ => &[],
    }
}
