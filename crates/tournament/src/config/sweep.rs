//! `sweep`: one entrant for each combination of the listed values.

use arena2048_game::options::{Entry, Place, Problem, Setting, Value};

use super::table;

/// An entrant's table, split into its fixed keys and its swept keys.
pub(super) struct Sweep {
    fixed: Vec<Entry>,
    swept_keys: Vec<SweptKey>,
    pub place: Option<Place>,
}

/// One swept key.
struct SweptKey {
    /// The tables that the key lies in, as `params` in `params.greed`.
    tables: Vec<String>,
    key: String,
    key_place: Place,
    values: Vec<Setting>,
}

/// One entrant's keys, with one value chosen for each swept key.
pub(super) struct Combination {
    pub entries: Vec<Entry>,
    /// Like ` depth=2 evaluation=corner`.
    pub name_suffix: String,
}

impl Sweep {
    pub fn read(mut fixed: Vec<Entry>) -> Result<Self, Problem> {
        let mut swept_keys = Vec::new();
        let sweep = table::remove(&mut fixed, &["sweep"]).map(|entry| entry.setting);
        if let Some(sweep) = &sweep {
            let Value::Table(entries) = &sweep.value else {
                let expected = "a table of lists, like { depth = [2, 3] }";
                return Err(table::mismatch("sweep", expected, sweep));
            };
            collect_swept_keys(entries, &[], &mut swept_keys)?;
        }
        for swept in &mut swept_keys {
            if swept.tables.is_empty() && is_param(&fixed, &swept.key) {
                swept.tables.push("params".to_owned());
            }
            let path: Vec<_> = swept
                .tables
                .iter()
                .chain([&swept.key])
                .map(String::as_str)
                .collect();
            if let ["kind" | "name" | "sweep"] = path[..] {
                let message = format!("`{}` cannot be swept", swept.key);
                let problem = Problem::new(&swept.key_place, message);
                return Err(problem.help("give each its own table"));
            }
            // A value in `params` is a default, which a sweep may well replace.
            if let Some(fixed_entry) =
                table::remove(&mut fixed, &path).filter(|_| path[0] != "params")
            {
                let message = format!("`{}` is both set and swept", swept.key);
                return Err(
                    Problem::new(&fixed_entry.key_place, message).help("keep one of the two")
                );
            }
        }
        let place = sweep.map(|setting| setting.place);
        Ok(Self {
            fixed,
            swept_keys,
            place,
        })
    }

    /// How many entrants it makes, counted without making them.
    pub fn count(&self) -> usize {
        let lengths = self.swept_keys.iter().map(|swept| swept.values.len());
        lengths.fold(1, usize::saturating_mul)
    }

    /// Combination number `index`. The last key changes fastest.
    pub fn combination(&self, index: usize) -> Result<Combination, Problem> {
        let mut entries = self.fixed.clone();
        let mut name_suffix = String::new();
        let mut stride = self.count();
        for swept in &self.swept_keys {
            stride /= swept.values.len();
            let setting = swept.values[index / stride % swept.values.len()].clone();
            name_suffix += &format!(" {}={}", swept.key, setting.value);
            let leaf = Entry {
                key: swept.key.clone(),
                key_place: swept.key_place.clone(),
                setting,
            };
            let tables: Vec<_> = swept.tables.iter().map(String::as_str).collect();
            table::insert(&mut entries, &tables, leaf)?;
        }
        Ok(Combination {
            entries,
            name_suffix,
        })
    }
}

/// Whether `key` is filled into the entrant's command, so that it can be swept by its bare name.
pub(super) fn is_param(fixed: &[Entry], key: &str) -> bool {
    let command = fixed.iter().find(|entry| entry.key == "command");
    command.is_some_and(|command| {
        command
            .setting
            .value
            .to_string()
            .contains(&format!("{{{key}}}"))
    })
}

fn collect_swept_keys(
    entries: &[Entry],
    tables: &[String],
    swept_keys: &mut Vec<SweptKey>,
) -> Result<(), Problem> {
    for entry in entries {
        match &entry.setting.value {
            Value::List(values) if !values.is_empty() => {
                let mut path: Vec<_> = entry.key.split('.').map(str::to_owned).collect();
                swept_keys.push(SweptKey {
                    key: path.pop().unwrap_or_default(),
                    tables: [tables, &path].concat(),
                    key_place: entry.key_place.clone(),
                    values: values.clone(),
                });
            }
            Value::Table(inner) => {
                let deeper = [tables, std::slice::from_ref(&entry.key)].concat();
                collect_swept_keys(inner, &deeper, swept_keys)?;
            }
            _ => {
                let expected = "a list of values to sweep, like [2, 3]";
                return Err(table::mismatch(&entry.key, expected, &entry.setting));
            }
        }
    }
    Ok(())
}
