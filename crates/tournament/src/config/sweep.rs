//! `sweep`: one entrant for each combination of the listed values.

use arena2048_game::options::{Entry, Place, Problem, Setting, Value};

use super::table;

/// An entrant's table, less the keys that it sweeps.
pub(super) struct Sweep {
    fixed: Vec<Entry>,
    axes: Vec<Axis>,
    pub place: Option<Place>,
}

/// One swept key.
struct Axis {
    /// The tables that the key lies in, as `params` in `params.greed`.
    tables: Vec<String>,
    key: String,
    key_place: Place,
    values: Vec<Setting>,
}

/// One combination.
pub(super) struct Variant {
    pub entries: Vec<Entry>,
    /// Like ` depth=2 evaluation=corner`.
    pub name_suffix: String,
}

impl Sweep {
    pub fn read(mut fixed: Vec<Entry>) -> Result<Self, Problem> {
        let mut axes = Vec::new();
        let sweep = table::remove(&mut fixed, &["sweep"]).map(|entry| entry.setting);
        if let Some(sweep) = &sweep {
            let Value::Table(entries) = &sweep.value else {
                let expected = "a table of lists, like { depth = [2, 3] }";
                return Err(table::mismatch("sweep", expected, sweep));
            };
            collect_axes(entries, &[], &mut axes)?;
        }
        for axis in &mut axes {
            if axis.tables.is_empty() && is_param(&fixed, &axis.key) {
                axis.tables.push("params".to_owned());
            }
            let path: Vec<_> = axis
                .tables
                .iter()
                .chain([&axis.key])
                .map(String::as_str)
                .collect();
            if let ["kind" | "name" | "sweep"] = path[..] {
                let message = format!("`{}` cannot be swept", axis.key);
                let problem = Problem::new(&axis.key_place, message);
                return Err(problem.help("give each its own table"));
            }
            // A value in `params` is a default, which a sweep may well replace.
            if let Some(twin) = table::remove(&mut fixed, &path).filter(|_| path[0] != "params") {
                let message = format!("`{}` is both set and swept", axis.key);
                return Err(Problem::new(&twin.key_place, message).help("keep one of the two"));
            }
        }
        let place = sweep.map(|setting| setting.place);
        Ok(Self { fixed, axes, place })
    }

    /// How many entrants it makes, counted without making them.
    pub fn count(&self) -> usize {
        let lengths = self.axes.iter().map(|axis| axis.values.len());
        lengths.fold(1, usize::saturating_mul)
    }

    /// Combination number `index`. The last key changes fastest.
    pub fn variant(&self, index: usize) -> Result<Variant, Problem> {
        let mut entries = self.fixed.clone();
        let mut name_suffix = String::new();
        let mut stride = self.count();
        for axis in &self.axes {
            stride /= axis.values.len();
            let setting = axis.values[index / stride % axis.values.len()].clone();
            name_suffix += &format!(" {}={}", axis.key, setting.value);
            let leaf = Entry {
                key: axis.key.clone(),
                key_place: axis.key_place.clone(),
                setting,
            };
            let tables: Vec<_> = axis.tables.iter().map(String::as_str).collect();
            table::insert(&mut entries, &tables, leaf)?;
        }
        Ok(Variant {
            entries,
            name_suffix,
        })
    }
}

/// Whether `key` is filled into the entrant's command, so that it can be swept by its bare name.
fn is_param(fixed: &[Entry], key: &str) -> bool {
    let command = fixed.iter().find(|entry| entry.key == "command");
    command.is_some_and(|command| {
        command
            .setting
            .value
            .to_string()
            .contains(&format!("{{{key}}}"))
    })
}

fn collect_axes(entries: &[Entry], tables: &[String], axes: &mut Vec<Axis>) -> Result<(), Problem> {
    for entry in entries {
        match &entry.setting.value {
            Value::List(values) if !values.is_empty() => {
                let mut path: Vec<_> = entry.key.split('.').map(str::to_owned).collect();
                axes.push(Axis {
                    key: path.pop().unwrap_or_default(),
                    tables: [tables, &path].concat(),
                    key_place: entry.key_place.clone(),
                    values: values.clone(),
                });
            }
            Value::Table(inner) => {
                let deeper = [tables, std::slice::from_ref(&entry.key)].concat();
                collect_axes(inner, &deeper, axes)?;
            }
            _ => {
                let expected = "a list of values to sweep, like [2, 3]";
                return Err(table::mismatch(&entry.key, expected, &entry.setting));
            }
        }
    }
    Ok(())
}
