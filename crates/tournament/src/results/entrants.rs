//! `entrants.csv`: a row for each Player and Computer, with a column for each option.

use arena2048_game::agent::Role;
use arena2048_game::options::Value;

use super::{Column, Field, Table};
use crate::config::{Entrant, Plan};

pub const ENTRANTS_FILE: &str = "entrants.csv";

const COLUMNS: [Column<Entrant>; 4] = [
    ("name", |entrant| Field::Text(&entrant.name)),
    ("role", |entrant| Field::Text(entrant.role.as_str())),
    ("kind", |entrant| Field::Text(&entrant.kind)),
    ("fingerprint", |entrant| Field::Shown(&entrant.fingerprint)),
];

pub(super) fn table(plan: &Plan) -> Table<'_> {
    let entrants: Vec<_> = Role::BOTH
        .iter()
        .flat_map(|&role| plan.entrants(role))
        .collect();
    let mut keys = Vec::new();
    for (key, _) in entrants.iter().flat_map(|entrant| options(entrant)) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }

    let mut table = Table::new(&COLUMNS, &entrants);
    for key in keys {
        let fields = entrants.iter().map(|entrant| {
            let option = options(entrant).find(|(name, _)| *name == key);
            option.map_or(Field::Empty, |(_, value)| field(value))
        });
        let is_taken = COLUMNS.iter().any(|(name, _)| *name == key);
        let prefix = if is_taken { "option_" } else { "" };
        table.add_column(format!("{prefix}{key}"), fields);
    }
    table
}

/// Each key of a table is an option of its own, like `params.greed`.
fn options(entrant: &Entrant) -> impl Iterator<Item = (String, &Value)> {
    entrant.options.iter().flat_map(|option| {
        let (prefix, entries) = match &option.setting.value {
            Value::Table(entries) => (format!("{}.", option.key), entries.as_slice()),
            _ => (String::new(), std::slice::from_ref(option)),
        };
        entries
            .iter()
            .map(move |entry| (format!("{prefix}{}", entry.key), &entry.setting.value))
    })
}

fn field(value: &Value) -> Field<'_> {
    match value {
        Value::Text(text) => Field::Text(text),
        Value::Number(number) => Field::Real(*number),
        other => Field::Shown(other),
    }
}
