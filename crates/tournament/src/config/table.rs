//! Helpers for reading and changing any table of the config.

use arena2048_game::options::{CheckedOptions, Entry, Options, Place, Problem, Setting, Value};

/// Where each key belongs, for the hint that is given when it is found in another table.
const KEYS_BY_TABLE: [(&str, &[&str]); 4] = [
    (
        "above the first [table]",
        &["games", "seed", "jobs", "replays", "record_moves"],
    ),
    (
        "under [rules]",
        &[
            "preset",
            "size",
            "four_chance",
            "start_tiles",
            "start_four_chance",
            "tiles_per_turn",
            "win_tile",
            "stop_at_win",
            "allow_idle_moves",
            "max_moves",
            "start",
        ],
    ),
    (
        "under [time]",
        &["turn_ms", "allowance_ms", "bank_ms", "startup_ms", "clock"],
    ),
    ("under [grading]", &["best", "points"]),
];

/// Opens the table `name`, which may be absent, to be read as options.
pub(super) fn open(parent: &mut Options, name: &str) -> Options {
    let expected = format!("a table that starts with [{name}]");
    let read = |value: &Value| match value {
        Value::Table(entries) => Some((entries.clone(), value.clone())),
        _ => None,
    };
    let entries = parent.custom(name, &expected, None, "", read);
    let place = parent.given(name).map(|setting| setting.place.clone());
    Options::new(entries.unwrap_or_default(), place.unwrap_or_default())
}

/// Closes a table, and adds its problems to `problems`, unknown keys included.
pub(super) fn close(
    options: Options,
    table_name: &str,
    problems: &mut Vec<Problem>,
) -> CheckedOptions {
    let mut checked = options.finish();
    problems.append(&mut checked.problems);
    let known = checked.names();
    problems.extend(
        checked
            .unread
            .iter()
            .map(|entry| unknown_key(entry, table_name, &known)),
    );
    checked
}

pub(super) fn is_key_of_a_table(key: &str) -> bool {
    KEYS_BY_TABLE.iter().any(|(_, keys)| keys.contains(&key))
}

pub(super) fn unknown_key(entry: &Entry, table_name: &str, known: &[&str]) -> Problem {
    let key = entry.key.as_str();
    let problem = Problem::new(&entry.key_place, format!("{table_name} has no key `{key}`"));
    match KEYS_BY_TABLE.iter().find(|(_, keys)| keys.contains(&key)) {
        Some((location, _)) => problem.help(format!("`{key}` belongs {location}")),
        None => problem.suggest(key, known),
    }
}

/// "`key`: expected ..., found ...", at the value.
pub(super) fn mismatch(key: &str, expected: &str, found: &Setting) -> Problem {
    let message = format!(
        "`{key}`: expected {expected}, found {}",
        found.value.describe()
    );
    Problem::new(&found.place, message)
}

pub(super) fn find<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Value> {
    let entry = entries.iter().find(|entry| entry.key == key)?;
    Some(&entry.setting.value)
}

/// An entry whose key and value are both at `place`.
pub(super) fn entry(key: &str, place: &Place, value: Value) -> Entry {
    let place = place.clone();
    Entry {
        key: key.to_owned(),
        key_place: place.clone(),
        setting: Setting { value, place },
    }
}

/// Sets the key at `path`, making tables on the way. `leaf` has the last key of the path.
pub(super) fn insert(
    entries: &mut Vec<Entry>,
    tables: &[&str],
    leaf: Entry,
) -> Result<(), Problem> {
    let Some((&first, rest)) = tables.split_first() else {
        match entries.iter_mut().find(|entry| entry.key == leaf.key) {
            Some(entry) => *entry = leaf,
            None => entries.push(leaf),
        }
        return Ok(());
    };
    let index = entries.iter().position(|entry| entry.key == first);
    let index = index.unwrap_or_else(|| {
        let mut table = Entry::new(first, Value::Table(Vec::new()));
        table.key_place = leaf.key_place.clone();
        table.setting.place = leaf.key_place.clone();
        entries.push(table);
        entries.len() - 1
    });
    match &mut entries[index].setting.value {
        Value::Table(inner) => insert(inner, rest, leaf),
        _ => {
            let message = format!("`{first}` is not a table, so it has no key `{}`", leaf.key);
            Err(Problem::new(&leaf.key_place, message))
        }
    }
}

/// Takes out the key at `path`, if it is there.
pub(super) fn remove(entries: &mut Vec<Entry>, path: &[&str]) -> Option<Entry> {
    let (&first, rest) = path.split_first()?;
    let index = entries.iter().position(|entry| entry.key == first)?;
    match &mut entries[index].setting.value {
        _ if rest.is_empty() => Some(entries.remove(index)),
        Value::Table(inner) => remove(inner, rest),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{rules, time};

    #[test]
    fn every_key_of_the_rules_and_of_the_time_limits_has_a_hint() {
        let [mut rules_table, mut time_table] =
            [(); 2].map(|()| Options::new(Vec::new(), Default::default()));
        rules::read(&mut rules_table);
        let _ = time::read(&mut time_table);
        for (options, (_, keys)) in [
            (rules_table, KEYS_BY_TABLE[1]),
            (time_table, KEYS_BY_TABLE[2]),
        ] {
            let declared = options.finish();
            assert_eq!(declared.names().len(), keys.len());
            assert!(declared.names().iter().all(|name| keys.contains(name)));
        }
    }
}
