//! The differences between two runs that can change their games. `jobs`, the machine and the paths
//! in options do not count.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::referee::TimeControl;
use arena2048_game::rules::{Grid, Rules};

use super::{RecordedEntrant, RunFile};
use crate::code::FileChanges;

#[derive(Debug, Default)]
pub(crate) struct Differences {
    /// Differences in the seed, the rules and the time limits.
    pub conditions: Vec<Difference>,
    /// The entrants that are other programs in the two runs.
    pub changed: Vec<(Role, String)>,
    /// For those of them whose files are known to differ, which do.
    pub changed_files: HashMap<(Role, String), FileChanges>,
    pub only_first: Vec<(Role, String)>,
    pub only_second: Vec<(Role, String)>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    /// The key, as `--set` takes it.
    pub key: String,
    pub first: String,
    pub second: String,
}

impl Differences {
    pub fn between(first: &RunFile, second: &RunFile) -> Self {
        let mut found = Self::default();
        found.compare("seed", first.seed, second.seed);
        found.compare_rules(&first.rules, &second.rules);
        for role in Role::BOTH {
            let mut others: HashMap<_, _> = (second.entrants(role).iter())
                .map(|entrant| (&entrant.name, entrant))
                .collect();
            let named = |entrant: &RecordedEntrant| (role, entrant.name.clone());
            for entrant in first.entrants(role) {
                let Some(other) = others.remove(&entrant.name) else {
                    found.only_first.push(named(entrant));
                    continue;
                };
                if let Some(files) = entrant.identity.changes_to(&other.identity) {
                    found.changed.push(named(entrant));
                    let files = Some(files).filter(|files| !files.is_empty());
                    (found.changed_files).extend(files.map(|files| (named(entrant), files)));
                }
                let own = time_fields(entrant.time)
                    .into_iter()
                    .zip(time_fields(other.time));
                let usual = time_fields(first.time)
                    .into_iter()
                    .zip(time_fields(second.time));
                for (own, usual) in own.zip(usual) {
                    let table = if own == usual {
                        "time".to_owned()
                    } else {
                        format!("{}.{}", role.key(), entrant.name)
                    };
                    let ((key, first), (_, second)) = own;
                    found.compare(&format!("{table}.{key}"), first, second);
                }
            }
            let added = second
                .entrants(role)
                .iter()
                .filter(|entrant| others.contains_key(&entrant.name));
            found.only_second.extend(added.map(named));
        }
        found
    }

    /// Continues "has changed", for an entrant of `first`, the run in `folder`.
    pub fn describe_change(
        &self,
        role: Role,
        name: &str,
        first: &RunFile,
        folder: &Path,
    ) -> String {
        let Some(files) = self.changed_files.get(&(role, name.to_owned())) else {
            return " (its options, code or files)".to_owned();
        };
        let entrant = first.entrants(role).iter().find(|it| it.name == name);
        match entrant.and_then(|entrant| entrant.identity.kept_in(folder)) {
            Some(kept) if kept.folder().is_dir() => {
                format!(
                    ": {files}; the code that played is in {}",
                    kept.folder().display()
                )
            }
            _ => format!(": {files}"),
        }
    }

    pub fn compare(&mut self, key: &str, first: impl Display, second: impl Display) {
        let difference = Difference {
            key: key.to_owned(),
            first: first.to_string(),
            second: second.to_string(),
        };
        if difference.first != difference.second && !self.conditions.contains(&difference) {
            self.conditions.push(difference);
        }
    }

    fn compare_rules(&mut self, first: &Rules, second: &Rules) {
        self.compare("rules.preset", first.preset(), second.preset());
        for ((key, first), (_, second)) in first.fields().into_iter().zip(second.fields()) {
            self.compare(&format!("rules.{key}"), first, second);
        }
        let starts = [first.starts(), second.starts()];
        if let Some(index) = (0..starts[0].len().max(starts[1].len()))
            .find(|&index| starts[0].get(index) != starts[1].get(index))
        {
            let [first, second] =
                starts.map(|grids| grids.get(index).map_or("none".to_owned(), Grid::to_string));
            self.compare(&format!("rules.start (grid {})", index + 1), first, second);
        }
    }
}

pub(crate) fn time_fields(time: TimeControl) -> [(&'static str, String); 5] {
    let millis = |time: Option<std::time::Duration>| {
        (time.unwrap_or_default().as_nanos() as f64 / 1e6).to_string()
    };
    [
        ("turn_ms", millis(time.turn)),
        ("allowance_ms", millis(Some(time.allowance))),
        ("bank_ms", millis(Some(time.bank))),
        ("startup_ms", millis(time.startup)),
        ("clock", time.clock.as_str().to_owned()),
    ]
}
