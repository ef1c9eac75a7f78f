//! What one PLAYER or COMPUTER argument stands for. The first of these that fits is meant:
//!
//! 1. an entrant's name;
//! 2. a kind, with any options, like `expectimax:depth=3`;
//! 3. an entrant, `NAME@VERSION`, `NAME@*`, or a bot's file or folder, with any options changed,
//!    like `snake:params.room=2`.

use std::path::Path;

use arena2048_game::options::{Entry, Place, Problem, Value, nearest, same_word};

use super::isolation::ARENA_KEYS;
use super::sweep::is_param;
use super::versions::is_saved_program;
use super::{Entrant, VersionError, Versions, table, toml_text};
use crate::bots::keys_for_path;
use crate::kinds::Registry;

pub(super) const NO_VERSIONS: &str =
    "no version of that name is saved; `arena2048 list` shows those that are";

/// The table of one entrant, with a `name` only if the argument gives one.
pub(super) struct Meaning {
    pub table: Vec<Entry>,
    /// For one that has no `name`.
    pub usual_name: String,
    /// The part of that before any options.
    pub subject: String,
    /// Whether the subject is an entrant of the config.
    pub is_entered: bool,
    pub is_version: bool,
}

pub(super) struct ArgumentReader<'a> {
    /// Those of the config, on the side that the argument is for.
    pub entrants: &'a [Entrant],
    pub registry: &'a Registry,
    pub versions: Versions,
}

impl ArgumentReader<'_> {
    /// `source` is the number of the argument among the config's texts.
    pub fn read(&self, argument: &str, source: usize) -> Result<Vec<Meaning>, Problem> {
        let start = |end: usize| (&argument[..end], Place::new(source, 0..end));
        if let Some(entrant) = self.entrant(argument) {
            return Ok(vec![Meaning::of_entrant(entrant)]);
        }
        let (kind, place) = start(argument.find(':').unwrap_or(argument.len()));
        let (mut found, mut end) = (Vec::new(), kind.len());
        if self.registry.find(self.entrants[0].role, kind).is_some() {
            let table = vec![table::entry("kind", &place, Value::text(kind))];
            found.push(Meaning::new(kind, table));
        }
        // A name or a path may have a colon in it, so the longest is tried first.
        let colons = argument.rmatch_indices(':').map(|(index, _)| index);
        let mut ends = [argument.len()].into_iter().chain(colons);
        while found.is_empty() {
            end = ends.next().ok_or_else(|| self.unknown(argument, source))?;
            let (subject, place) = start(end);
            found = self.find(subject, &place)?;
        }

        let changes = read_options(argument, end + 1, source)?;
        for meaning in &mut found {
            meaning.usual_name += &argument[end..];
            for entry in &changes {
                change(&mut meaning.table, entry.clone())?;
            }
        }
        Ok(found)
    }

    fn entrant(&self, name: &str) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.name == name)
    }

    /// Empty if `subject` stands for nothing.
    fn find(&self, subject: &str, place: &Place) -> Result<Vec<Meaning>, Problem> {
        if let Some(entrant) = self.entrant(subject) {
            return Ok(vec![Meaning::of_entrant(entrant)]);
        }
        let problem = |error: VersionError| Problem::new(place, error.to_string());
        if let Some(versions) = self.versions.find(subject).map_err(problem)? {
            let tables = versions.iter().map(|it| {
                Ok(Meaning {
                    is_version: true,
                    ..Meaning::new(&it.title(), it.table(place)?)
                })
            });
            return tables.collect::<Result<_, _>>().map_err(problem);
        }
        let (path, role) = (Path::new(subject), self.entrants[0].role);
        if !path.exists() {
            return Ok(Vec::new());
        }
        match keys_for_path(path, role, self.registry) {
            Ok(keys) => {
                let table = keys
                    .into_iter()
                    .map(|(key, it)| table::entry(key, place, it));
                // A shell completes a folder with a slash.
                let name = subject.strip_suffix('/').filter(|name| !name.is_empty());
                let mut meaning = Meaning::new(name.unwrap_or(subject), table.collect());
                meaning.subject = Versions::name_for_path(path);
                Ok(vec![meaning])
            }
            // A word like `players` may be a folder, and still more likely a typing mistake.
            Err(_) if nearest(subject, &self.known_names()).is_some() => Ok(Vec::new()),
            Err(reason) => {
                let problem = Problem::new(place, format!("cannot play `{subject}` as a {role}"));
                Err(problem.help(reason.to_string()))
            }
        }
    }

    fn known_names(&self) -> Vec<&str> {
        let kinds = self.registry.kinds(self.entrants[0].role).map(|it| it.0);
        let mut known = Vec::from_iter(self.entrants.iter().map(Entrant::name).chain(kinds));
        known.sort_unstable();
        known.dedup();
        known
    }

    fn unknown(&self, argument: &str, source: usize) -> Problem {
        let (name, role) = (
            argument.split(':').next().unwrap_or_default(),
            self.entrants[0].role,
        );
        let message = format!("no {role} of the config, and no kind, is called `{name}`");
        let problem = Problem::new(&Place::new(source, 0..argument.len()), message);
        if name.contains('@') {
            problem.help(NO_VERSIONS)
        } else if self.versions.has(name) {
            problem.help(format!("its saved versions still play, as '{name}@*'"))
        } else if name.contains(['/', '\\', '.']) {
            problem.help("there is no such file or folder either")
        } else {
            problem.suggest(name, &self.known_names())
        }
    }
}

impl Meaning {
    fn new(name: &str, mut table: Vec<Entry>) -> Self {
        table::remove(&mut table, &["name"]);
        Self {
            table,
            usual_name: name.to_owned(),
            subject: name.to_owned(),
            is_entered: false,
            is_version: false,
        }
    }

    fn of_entrant(entrant: &Entrant) -> Self {
        Self {
            is_entered: true,
            ..Self::new(entrant.name(), entrant.table_to_change())
        }
    }
}

/// Where a dotted `key` goes in an entrant's table. Both `room` and `params.room` may stand for
/// an option of a compiled-in kind, and for one that is filled into a command.
pub(super) fn path_of<'a>(key: &'a str, entrant: &[Entry]) -> Vec<&'a str> {
    let kind = table::find(entrant, "kind").and_then(Value::as_text);
    let is_command = kind.is_some_and(|kind| same_word(kind, "command"));
    let is_bots = |key: &str| match table::find(entrant, "params") {
        Some(Value::Table(params)) if table::find(params, key).is_some() => true,
        _ if is_saved_program(entrant) => key != "name" && !ARENA_KEYS.contains(&key),
        _ => is_param(entrant, key),
    };
    match Vec::from_iter(key.split('.'))[..] {
        [key] if is_command && is_bots(key) => vec!["params", key],
        ["params", key] if !is_command && !matches!(key, "kind" | "sweep") => vec![key],
        ref path => path.to_vec(),
    }
}

/// Sets a key, which may be dotted, in an entrant's table. Any `params` join those that it has.
pub(super) fn change(entrant: &mut Vec<Entry>, entry: Entry) -> Result<(), Problem> {
    if let ("params", Value::Table(params)) = (&*entry.key, &entry.setting.value) {
        return params.iter().try_for_each(|param| {
            let key = format!("params.{}", param.key);
            change(
                entrant,
                Entry {
                    key,
                    ..param.clone()
                },
            )
        });
    }
    let mut path = path_of(&entry.key, entrant);
    let key = path.pop().unwrap_or_default().to_owned();
    table::insert(
        entrant,
        &path,
        Entry {
            key,
            ..entry.clone()
        },
    )
}

/// Reads the `OPTION=VALUE` pairs from the byte `start` of `argument` on.
fn read_options(argument: &str, mut start: usize, source: usize) -> Result<Vec<Entry>, Problem> {
    let at = |start: usize, text: &str| Place::new(source, start..start + text.len());
    let mut entries = Vec::new();
    for option in split_at_commas(argument.get(start..).unwrap_or_default()) {
        match option.split_once('=') {
            _ if option.trim().is_empty() => {}
            Some((key, value))
                if !matches!(key.trim(), "kind" | "sweep") && !key.trim().starts_with("sweep.") =>
            {
                let value_start = start + option.len() - value.trim_start().len();
                let value = value.trim();
                entries.push(Entry {
                    key: key.trim().to_owned(),
                    key_place: at(start, key),
                    setting: toml_text::parse_value(value, at(value_start, value))?,
                });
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
pub fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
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
