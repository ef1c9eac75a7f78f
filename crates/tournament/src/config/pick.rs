//! PLAYER and COMPUTER arguments: an entrant's name, or a kind with options.

use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::options::{Entry, Place, Problem, Setting, Value, nearest};

use super::entrant_tables::LONGEST_NAME;
use super::error::ConfigText;
use super::{Config, ConfigError, Entrant, Plan, table, toml_text};
use crate::bots::path_hint;
use crate::kinds::Registry;

impl Config {
    /// Replaces the entrants of one side with those that `arguments` stand for, in that order. Each
    /// is the name of an entrant, or a kind with options, like `expectimax:depth=3,min_chance=0`.
    /// With no arguments, the first entrant is kept.
    pub fn pick(
        mut self,
        registry: &Registry,
        role: Role,
        arguments: &[&str],
    ) -> Result<Self, ConfigError> {
        let plan = self.check(registry)?;
        if let Some(name) = arguments.iter().find(|name| plan.is_missing(name)) {
            let message = format!("`{name}` is on the roster, and handed in nothing");
            return Err(ConfigError::plain(message));
        }
        self.keep_hiding(&plan);
        self.pick_among(plan.entrants(role), registry, arguments)
    }

    /// Keeps the files of all of `plan`'s entrants hidden in a sandbox, even of those not picked.
    pub fn keep_hiding(&mut self, plan: &Plan) {
        self.hidden.also_hide(&plan.process_context);
    }

    /// Like [`pick`](Self::pick), given the entrants of that side.
    pub fn pick_among(
        mut self,
        entrants: &[Entrant],
        registry: &Registry,
        arguments: &[&str],
    ) -> Result<Self, ConfigError> {
        let role = entrants[0].role;
        let first = [entrants[0].name()];
        let arguments = if arguments.is_empty() {
            &first
        } else {
            arguments
        };

        let mut tables = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let whole = Place::new(self.sources.len(), 0..argument.len());
            let label = role.as_str().to_uppercase();
            self.sources.push(ConfigText::new(&label, argument));

            // The same argument may be given twice, and the two entrants need different names.
            let name = as_name(argument);
            let repeats = arguments[..index]
                .iter()
                .filter(|&&seen| as_name(seen) == name);
            let name = match repeats.count() {
                0 => name,
                earlier => format!("{name} #{}", earlier + 1),
            };
            let mut entries = read(argument, &whole, entrants, registry)
                .map_err(|problem| self.error(problem))?;
            if is_named_after_argument(&entries, argument) {
                table::remove(&mut entries, &["name"]);
                entries.push(entry("name", &whole, Value::Text(name)));
            }
            tables.push(entry("", &whole, Value::Table(entries)).setting);
        }

        let key = role.key();
        self.entries.retain(|entry| entry.key != key);
        self.entries.push(Entry::new(key, Value::List(tables)));
        // A grade needs the whole class and its Computer, which picking may remove.
        self.entries.retain(|entry| entry.key != "grading");
        Ok(self)
    }
}

/// Shortens an argument that is too long for a name, as a kind with all its options can be.
fn as_name(argument: &str) -> String {
    // This leaves room for a number after it.
    match argument.char_indices().nth(LONGEST_NAME - 10) {
        Some((end, _)) => format!("{}...", &argument[..end]),
        None => argument.to_owned(),
    }
}

/// False if the argument gives a name of its own, as in `greedy:name=rival`.
fn is_named_after_argument(entries: &[Entry], argument: &str) -> bool {
    let name = entries.iter().find(|entry| entry.key == "name");
    name.is_none_or(|name| name.setting.value.as_text() == Some(argument))
}

fn read(
    argument: &str,
    whole: &Place,
    entrants: &[Entrant],
    registry: &Registry,
) -> Result<Vec<Entry>, Problem> {
    if let Some(entrant) = entrants.iter().find(|entrant| entrant.name == argument) {
        return Ok(entrant.table());
    }
    let role = entrants[0].role;
    let (kind, options) = argument.split_once(':').unwrap_or((argument, ""));
    if registry.find(role, kind).is_none() {
        let kinds = registry.kinds(role).map(|(name, _)| name);
        let mut known: Vec<_> = entrants.iter().map(Entrant::name).chain(kinds).collect();
        known.sort_unstable();
        known.dedup();
        let message = format!("no {role} of the config, and no kind, is called `{kind}`");
        let problem = Problem::new(whole, message);
        let path = Path::new(argument);
        let is_path =
            kind.contains(['/', '\\']) || path.exists() && nearest(kind, &known).is_none();
        return Err(if is_path {
            problem.help(path_hint(path, role))
        } else {
            problem.suggest(kind, &known)
        });
    }

    let at = |start: usize, text: &str| Place::new(whole.source, start..start + text.len());
    let mut entries = vec![entry("kind", &at(0, kind), Value::text(kind))];
    let mut start = kind.len() + 1;
    for option in split_at_commas(options) {
        match option.split_once('=') {
            _ if option.trim().is_empty() => {}
            Some((key, value))
                if !matches!(key.trim(), "kind" | "sweep") && !key.starts_with("sweep.") =>
            {
                let value_start = start + option.len() - value.trim_start().len();
                let value = value.trim();
                let mut path: Vec<_> = key.trim().split('.').collect();
                let leaf = Entry {
                    key: path.pop().unwrap_or_default().to_owned(),
                    key_place: at(start, key),
                    setting: toml_text::parse_value(value, at(value_start, value))?,
                };
                table::insert(&mut entries, &path, leaf)?;
            }
            _ => {
                let problem = Problem::new(&at(start, option), "expected OPTION=VALUE");
                return Err(problem.help("for example expectimax:depth=3,min_chance=0.001"));
            }
        }
        start += option.len() + 1;
    }
    Ok(entries)
}

/// Commas within brackets or quotes belong to a value.
fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0_usize, None);
    text.split(move |character| {
        match (quote, character) {
            (None, '"' | '\'') => quote = Some(character),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
        character == ',' && depth == 0 && quote.is_none()
    })
}

fn entry(key: &str, place: &Place, value: Value) -> Entry {
    Entry {
        key: key.to_owned(),
        key_place: place.clone(),
        setting: Setting {
            value,
            place: place.clone(),
        },
    }
}
