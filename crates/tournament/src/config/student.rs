//! The names and roster columns in a config's tables, including students who handed in nothing.

use arena2048_game::options::{Entry, Options, Value};

use super::table::find;

#[derive(Clone, Debug)]
pub struct Student {
    pub name: String,
    /// The other columns of the roster.
    pub about: Vec<(String, String)>,
    pub is_missing: bool,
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
