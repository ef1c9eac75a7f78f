//! `--set KEY=VALUE`.

use arena2048_game::options::{Entry, Place, Problem, Setting, Value, same_word};

use super::{table, toml_text};

/// Applies `assignment`, which is the text of source number `source`.
pub(super) fn apply(root: &mut Vec<Entry>, assignment: &str, source: usize) -> Result<(), Problem> {
    let Some((key, value)) = assignment
        .split_once('=')
        .filter(|(key, _)| !key.trim().is_empty())
    else {
        let whole = Place::new(source, 0..assignment.len());
        let problem = Problem::new(&whole, "expected KEY=VALUE");
        return Err(problem.help("for example rules.size=5 or players.greedy.goal=empty"));
    };
    let key_place = Place::new(source, 0..key.len());
    let value_start = assignment.len() - value.trim_start().len();
    let value_place = Place::new(source, value_start..assignment.len());
    let change = Change {
        setting: toml_text::parse_value(value.trim(), value_place)?,
        key_place,
    };

    let key = key.trim();
    match key.split_once('.') {
        Some((side @ ("players" | "computers"), rest)) => change.to_entrants(root, side, rest),
        _ => change.to_table(root, key),
    }
}

struct Change {
    key_place: Place,
    setting: Setting,
}

impl Change {
    fn to_table(&self, entries: &mut Vec<Entry>, dotted_key: &str) -> Result<(), Problem> {
        let mut path: Vec<_> = dotted_key.split('.').collect();
        let leaf = Entry {
            key: path.pop().unwrap_or_default().to_owned(),
            key_place: self.key_place.clone(),
            setting: self.setting.clone(),
        };
        table::insert(entries, &path, leaf)
    }

    /// `rest` is `WHICH.KEY`, where WHICH is a table's `name`, or else its `kind`, or its number.
    fn to_entrants(&self, root: &mut [Entry], side: &str, rest: &str) -> Result<(), Problem> {
        let mut tables = entrant_tables(root, side);
        // A name may contain dots, so try the longest first.
        for (dot, _) in rest.rmatch_indices('.') {
            let (which, key) = (&rest[..dot], &rest[dot + 1..]);
            let chosen = choose(&tables, which);
            for &index in &chosen {
                // The override wins over the file, whether that fixed the key or swept it.
                let path: Vec<_> = key.split('.').collect();
                match path.as_slice() {
                    ["sweep", fixed @ ..] => table::remove(tables[index], fixed),
                    fixed => table::remove(tables[index], &[&["sweep"], fixed].concat()),
                };
                self.to_table(tables[index], key)?;
            }
            if !chosen.is_empty() {
                return Ok(());
            }
        }

        let labels: Vec<_> = tables.iter().filter_map(|entries| label(entries)).collect();
        let which = rest.split('.').next().unwrap_or_default();
        let message = format!("expected {side}.NAME.KEY, with the name or kind of an entrant");
        let problem = Problem::new(&self.key_place, message);
        Err(if labels.contains(&which) {
            problem
        } else {
            problem.suggest(which, &labels)
        })
    }
}

fn entrant_tables<'a>(root: &'a mut [Entry], side: &str) -> Vec<&'a mut Vec<Entry>> {
    let list = root.iter_mut().find(|entry| entry.key == side);
    let Some(Value::List(items)) = list.map(|entry| &mut entry.setting.value) else {
        return Vec::new();
    };
    let as_table = |item: &'a mut Setting| match &mut item.value {
        Value::Table(entries) => Some(entries),
        _ => None,
    };
    items.iter_mut().filter_map(as_table).collect()
}

fn choose(tables: &[&mut Vec<Entry>], which: &str) -> Vec<usize> {
    let by_label = |index: usize| label(tables[index]) == Some(which);
    let by_kind =
        |index: usize| text_of(tables[index], "kind").is_some_and(|k| same_word(k, which));
    let by_number = |index: usize| which.parse() == Ok(index + 1);
    let ways: [&dyn Fn(usize) -> bool; 3] = [&by_label, &by_kind, &by_number];
    let matches = ways.map(|way| {
        (0..tables.len())
            .filter(|&index| way(index))
            .collect::<Vec<_>>()
    });
    matches
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

fn label(entries: &[Entry]) -> Option<&str> {
    text_of(entries, "name").or_else(|| text_of(entries, "kind"))
}

fn text_of<'a>(entries: &'a [Entry], key: &str) -> Option<&'a str> {
    table::find(entries, key)?.as_text()
}
