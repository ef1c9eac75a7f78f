//! The names and roster columns in a config's tables, including students who handed in nothing.

use arena2048_game::options::{Entry, Options, Value};

use super::table::find;
use crate::csv_input::snake_case;

#[derive(Clone, Debug)]
pub struct Student {
    pub name: String,
    /// The other columns of the roster.
    pub about: Vec<(String, String)>,
    pub absence: Option<Absence>,
}

/// The headings of the columns that a download or a gradebook gives.
pub(crate) mod about {
    pub const STUDENT: &str = "student";
    pub const LATE: &str = "late";
    pub const CANVAS_ID: &str = "canvas_id";
    pub const MOODLE_ID: &str = "moodle_id";
    /// The school's own id.
    pub const SID: &str = "sid";
    pub const EMAIL: &str = "email";
    /// In a group's cell.
    pub const BETWEEN_MEMBERS: &str = "; ";
}

/// Why a student is no entrant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Absence {
    #[error("no submission was found")]
    Nothing,
    #[error("handed in only text or a link")]
    OnlyText,
    #[error("the submission was refused: {0}")]
    Refused(String),
}

impl Absence {
    /// What says so in a `[[missing]]` table.
    pub(crate) fn to_entry(&self) -> Option<Entry> {
        match self {
            Self::Nothing => None,
            Self::OnlyText => Some(Entry::new("only_text", Value::Flag(true))),
            Self::Refused(reason) => Some(Entry::new("refused", Value::text(reason))),
        }
    }

    fn from_entries(entries: &[Entry]) -> Self {
        match (find(entries, "refused"), find(entries, "only_text")) {
            (Some(reason), _) => Self::Refused(reason.to_string()),
            (_, Some(Value::Flag(true))) => Self::OnlyText,
            _ => Self::Nothing,
        }
    }
}

impl Student {
    /// Empty if there is no such column.
    pub(crate) fn column(&self, key: &str) -> &str {
        let found = self.about.iter().find(|(own, _)| snake_case(own) == key);
        found.map_or("", |(_, text)| text)
    }
}

/// Reads `[[missing]]`, where `run.toml` lists the students on a roster who handed in nothing.
pub(super) fn read_missing(root: &mut Options) -> Vec<Value> {
    let read = |value: &Value| {
        let tables: Vec<_> = value
            .items()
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

/// The students in the tables under `key`.
pub(super) fn listed(entries: &[Entry], key: &str) -> impl Iterator<Item = Student> {
    let tables = find(entries, key).map_or(&[][..], Value::items).iter();
    tables.filter_map(move |table| student(&table.value, key == "missing"))
}

pub(super) fn student(table: &Value, is_missing: bool) -> Option<Student> {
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
        absence: is_missing.then(|| Absence::from_entries(entries)),
    })
}
