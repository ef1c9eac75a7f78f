//! `entrants.csv`: a row for each Player and Computer. A column for each option follows ours.

use arena2048_game::agent::Role;
use arena2048_game::options::Value;
use serde::Serialize;

use super::cells::{TextCell, float_cell, guarded};
use super::csv_output::{RowWriter, header};
use crate::config::{Entrant, Plan};

#[derive(Default, Serialize)]
struct EntrantRow<'a> {
    name: TextCell<'a>,
    role: &'a str,
    kind: TextCell<'a>,
    fingerprint: String,
}

pub(crate) fn to_csv(plan: &Plan) -> Vec<u8> {
    let entrants = || Role::BOTH.into_iter().flat_map(|role| plan.entrants(role));
    let mut keys = Vec::new();
    for (key, _) in entrants().flat_map(options) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }

    let header = header::<EntrantRow>();
    let own: Vec<_> = header.split(',').collect();
    let option_column = |key: &String| {
        let prefix = if own.contains(&key.as_str()) {
            "option_"
        } else {
            ""
        };
        guarded(&format!("{prefix}{key}")).into_owned()
    };
    let mut text = Vec::new();
    let mut writer = RowWriter::new(&mut text);
    writer.write(&(&own, Vec::from_iter(keys.iter().map(option_column))));
    for entrant in entrants() {
        let row = EntrantRow {
            name: TextCell::new(&entrant.name),
            role: entrant.role.as_str(),
            kind: TextCell::new(&entrant.kind),
            fingerprint: entrant.fingerprint.to_string(),
        };
        let cell = |key: &String| {
            let option = options(entrant).find(|(name, _)| name == key);
            option.map_or_else(String::new, |(_, value)| option_cell(value))
        };
        writer.write(&(row, Vec::from_iter(keys.iter().map(cell))));
    }
    drop(writer);
    text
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

fn option_cell(value: &Value) -> String {
    match value {
        Value::Text(text) => guarded(text).into_owned(),
        Value::Number(number) => float_cell(*number),
        other => guarded(&other.to_string()).into_owned(),
    }
}
