//! What reading any table of the config has in common.

use arena2048_game::options::{Entry, Options, Problem, Reading, Setting, Value};

/// Keys that people put in the wrong table, with the one that they belong in.
const HOMES: [(&str, &[&str]); 4] = [
    ("above the first [table]", super::plan::KEYS),
    ("under [rules]", super::rules::KEYS),
    ("under [time]", super::time::KEYS),
    ("under [grading]", super::grading::KEYS),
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
pub(super) fn close(options: Options, whose: &str, problems: &mut Vec<Problem>) -> Reading {
    let mut reading = options.finish();
    problems.append(&mut reading.problems);
    let known = reading.names();
    problems.extend(
        reading
            .unread
            .iter()
            .map(|entry| unknown_key(entry, whose, &known)),
    );
    reading
}

pub(super) fn unknown_key(entry: &Entry, whose: &str, known: &[&str]) -> Problem {
    let key = entry.key.as_str();
    let problem = Problem::new(&entry.key_place, format!("{whose} has no key `{key}`"));
    match HOMES.iter().find(|(_, keys)| keys.contains(&key)) {
        Some((home, _)) => problem.help(format!("`{key}` belongs {home}")),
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
