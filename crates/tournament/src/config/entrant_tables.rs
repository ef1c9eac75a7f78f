//! The `[[players]]` and `[[computers]]` tables.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use arena2048_game::agent::Role;
use arena2048_game::options::{
    CheckedOptions, Entry, Options, Place, Problem, ProcessContext, Setting, Value, is_unprintable,
    nearest,
};
use arena2048_game::referee::TimeControl;

use super::fingerprint::FingerprintParts;
use super::sweep::{Combination, Sweep};
use super::{Entrant, VersionError, Versions, argument, isolation, members, table, time};
use crate::bots::Containment;
use crate::code::Code;
use crate::kinds::{Kind, PYTHON_KIND, Preparer, Registry};

const MOST_ENTRANTS: usize = 10_000;
pub(super) const LONGEST_NAME: usize = 300;

/// Reads the Players and the Computers, which share one limit on their number.
pub(super) struct EntrantReader<'a> {
    registry: &'a Registry,
    time: TimeControl,
    folder: Option<&'a Path>,
    versions: Versions,
    entrants_left: usize,
    names: HashSet<(Role, String)>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
    pub process_context: ProcessContext,
    /// A table for each Player on a roster who has handed in nothing.
    pub missing: Vec<Value>,
    pub has_sandbox: bool,
}

impl<'a> EntrantReader<'a> {
    pub fn new(registry: &'a Registry, time: TimeControl, file: Option<&'a Path>) -> Self {
        Self {
            registry,
            time,
            folder: file.and_then(Path::parent),
            versions: Versions::beside(file),
            entrants_left: MOST_ENTRANTS,
            names: HashSet::new(),
            problems: Vec::new(),
            warnings: Vec::new(),
            process_context: ProcessContext {
                secrets: Vec::from_iter(file.map(Path::to_owned)),
                ..ProcessContext::default()
            },
            missing: Vec::new(),
            has_sandbox: false,
        }
    }

    pub fn read_role(&mut self, root: &mut Options, role: Role) -> Vec<(Entrant, Preparer)> {
        let key = role.key();
        let expected = format!("one or more tables that start with [[{key}]]");
        let read = |value: &Value| match value {
            Value::List(items) if !items.is_empty() => Some((items.clone(), value.clone())),
            _ => None,
        };
        let tables = root.custom(key, &expected, None, "", read);
        if root.given(key).is_none() {
            let problem = Problem::new(&Place::default(), format!("expected {expected}"));
            let help = format!("add the two lines [[{key}]] and kind = \"random\"");
            self.problems.push(problem.help(help));
        }

        let mut entrants = Vec::new();
        for setting in tables.unwrap_or_default() {
            let read = match setting.value {
                Value::Table(entries) => self.read_versions(entries, &setting.place, role),
                _ => Err(table::mismatch(key, &expected, &setting)),
            };
            match read {
                Ok(more) => entrants.extend(more),
                Err(problem) => self.problems.push(problem),
            }
        }
        entrants
    }

    /// Reads a table whose `kind` may be `NAME@VERSION` or `NAME@*`. Its other keys then change
    /// those that were saved.
    fn read_versions(
        &mut self,
        entries: Vec<Entry>,
        place: &Place,
        role: Role,
    ) -> Result<Vec<(Entrant, Preparer)>, Problem> {
        let kind = entries.iter().find(|entry| entry.key == "kind");
        let kind_place = kind.map_or(place, |kind| &kind.setting.place);
        let problem = |error: VersionError| Problem::new(kind_place, error.to_string());
        let kind = kind.and_then(|kind| kind.setting.value.as_text());
        let kind = kind.filter(|kind| self.registry.find(role, kind).is_none());
        let Some(found) = self
            .versions
            .find(kind.unwrap_or_default())
            .map_err(problem)?
        else {
            return self.read_table(entries, place, role);
        };
        let mut entrants = Vec::new();
        for version in found {
            let mut saved = version.table(kind_place).map_err(problem)?;
            saved.push(table::entry(
                "name",
                kind_place,
                Value::Text(version.title()),
            ));
            for entry in entries.iter().filter(|entry| entry.key != "kind") {
                let mut entry = entry.clone();
                if let ("name", Value::Text(name)) = (&*entry.key, &mut entry.setting.value)
                    && kind.is_some_and(|kind| kind.ends_with('*'))
                {
                    *name = format!("{name}@{}", version.version());
                }
                argument::change(&mut saved, entry)?;
            }
            entrants.append(&mut self.read_table(saved, place, role)?);
        }
        Ok(entrants)
    }

    fn read_table(
        &mut self,
        entries: Vec<Entry>,
        place: &Place,
        role: Role,
    ) -> Result<Vec<(Entrant, Preparer)>, Problem> {
        let (kind_name, kind) = self.find_kind(&entries, place, role)?;
        let sweep = Sweep::read(entries)?;
        let too_many = || {
            let message = "this exceeds the limit of 10,000 entrants after sweeps";
            Problem::new(sweep.place.as_ref().unwrap_or(place), message)
        };
        self.entrants_left
            .checked_sub(sweep.count())
            .ok_or_else(too_many)?;

        let mut entrants = Vec::new();
        for index in 0..sweep.count() {
            let combinations =
                self.expand_members(sweep.combination(index)?, place, kind, index == 0);
            self.entrants_left = self
                .entrants_left
                .checked_sub(combinations.len())
                .ok_or_else(too_many)?;
            for combination in combinations {
                entrants.extend(self.read_entrant(combination, place, kind_name, kind));
            }
        }
        Ok(entrants)
    }

    fn options(&self, entries: Vec<Entry>, place: &Place) -> Options {
        Options::new(entries, place.clone()).in_folder(self.folder)
    }

    /// Expands a table that stands for several entrants. Warnings and missing students belong to
    /// the table as a whole, so they are taken only from the first combination of a sweep.
    fn expand_members(
        &mut self,
        combination: Combination,
        place: &Place,
        kind: &Kind,
        is_first: bool,
    ) -> Vec<Combination> {
        let Some(members) = kind.members else {
            return vec![combination];
        };
        let options = self.options(combination.entries.clone(), place);
        let (combinations, mut missing, mut checked) =
            members::expand(&combination, options, members, kind.role());
        if combinations.is_empty() && checked.problems.is_empty() {
            let problem = Problem::new(place, "no student has a submission that can play");
            let help = "a roster's paths are relative to its own folder".to_owned();
            let help = checked.warnings.first().cloned().unwrap_or(help);
            self.problems.push(problem.help(help));
        }
        self.problems.append(&mut checked.problems);
        self.process_context.secrets.append(&mut checked.secrets);
        if is_first {
            self.warnings.append(&mut checked.warnings);
            if kind.role() == Role::Player {
                self.missing.append(&mut missing);
            }
        }
        combinations
    }

    fn find_kind(
        &self,
        entries: &[Entry],
        place: &Place,
        role: Role,
    ) -> Result<(&'a str, &'a Kind), Problem> {
        let kinds: Vec<_> = self.registry.kinds(role).map(|(name, _)| name).collect();
        let Some(Entry { setting, .. }) = entries.iter().find(|entry| entry.key == "kind") else {
            let is_misspelt = |entry: &&Entry| nearest(&entry.key, &["kind"]).is_some();
            return Err(match entries.iter().find(is_misspelt) {
                Some(entry) => table::unknown_key(entry, &format!("a {role}"), &["kind"]),
                None => {
                    Problem::new(place, format!("this {role} has no `kind`")).suggest("", &kinds)
                }
            });
        };
        let Some(name) = setting.value.as_text() else {
            return Err(table::mismatch("kind", "a name in quotes", setting).suggest("", &kinds));
        };
        self.registry.find(role, name).ok_or_else(|| {
            let problem = Problem::new(
                &setting.place,
                format!("no kind of {role} is called `{name}`"),
            );
            let mut sides = Role::BOTH.into_iter();
            match sides.find(|&side| self.registry.find(side, name).is_some()) {
                Some(side) => problem.help(format!("it belongs under [[{}]]", side.key())),
                None if name == PYTHON_KIND => problem.help(
                    "only `arena2048.evaluate` in Python plays that; for a bot in a file, \
                     use kind = \"command\" and command = [\"python3\", \"bot.py\"]",
                ),
                None if self.versions.has(name) => problem.help(format!(
                    "its saved versions still play, as kind = \"{name}@*\""
                )),
                None if name.contains('@') => problem.help(argument::NO_VERSIONS),
                None => problem.suggest(name, &kinds),
            }
        })
    }

    fn read_entrant(
        &mut self,
        combination: Combination,
        place: &Place,
        kind_name: &str,
        kind: &Kind,
    ) -> Option<(Entrant, Preparer)> {
        let role = kind.role();
        let given_keys = combination
            .entries
            .iter()
            .map(|it| it.key.clone())
            .collect();
        let mut options = self.options(combination.entries, place);
        options.text("kind", kind_name, "");
        let name = read_name(&mut options, kind_name, &combination.name_suffix);
        let time = self.time.turn(time::read_turn(&mut options, &self.time));
        let picks_value = role == Role::Computer && options.flag("picks_value", false, "");
        // `Sweep::read` has removed this key. It is declared so that a misspelling suggests it.
        options.custom("sweep", "", None, "", |_| None::<((), Value)>);
        read_about(&mut options);
        // An external kind reads these options itself, since it always runs in a process.
        let containment = (!kind.is_external).then(|| Containment::read(&mut options));
        let can_have_process = kind.is_external || self.registry.host.is_some();
        let is_isolated = isolation::read(
            &mut options,
            &containment.clone().unwrap_or_default(),
            can_have_process,
        );
        self.has_sandbox |= options
            .given("sandbox")
            .is_some_and(|given| matches!(given.value, Value::Flag(true)));
        let preparer = kind.check(&mut options);

        if !self.names.insert((role, name.clone())) {
            let named = options.given("name").or(options.given("kind"));
            let place = named.map_or(place, |setting: &Setting| &setting.place);
            let problem = Problem::new(place, format!("two {role}s are named `{name}`"));
            self.problems
                .push(problem.help(if combination.name_suffix.is_empty() {
                    "give each its own `name`"
                } else {
                    "sweep each value once, and give each table its own `name`"
                }));
        }

        let mut checked = options.finish();
        self.problems.append(&mut checked.problems);
        let mut preparer = preparer?;
        for entry in &checked.unread {
            self.problems
                .push(unread_option(entry, &checked, kind_name, kind));
        }

        let mut options = checked.values();
        options.retain(|entry| entry.key != "kind" && entry.key != "name");
        let isolated = self
            .registry
            .host
            .as_ref()
            .zip(containment)
            .map(|(host, containment)| {
                isolation::describe(host, kind_name, &options, &checked.files, containment)
            });
        if let Some(isolated) = isolated.clone().filter(|_| is_isolated) {
            preparer = isolation::in_own_process(preparer, isolated);
        }
        let warnings = checked.warnings.iter();
        self.warnings
            .extend(warnings.map(|warning| format!("the {role} `{name}` {warning}")));
        self.process_context
            .entrants_files
            .append(&mut checked.files);
        let fingerprint_parts = FingerprintParts::new(kind_name, kind, &options, &checked);
        let entrant = Entrant {
            fingerprint: fingerprint_parts.fingerprint(),
            fingerprint_parts,
            code: Arc::new(Code::new(kind.sources.clone(), checked.code_files)),
            unwatched_files: checked.unwatched_files,
            starts_isolated: is_isolated && isolated.is_some(),
            is_external: kind.is_external,
            given_keys,
            has_process: kind.is_external || is_isolated,
            isolated,
            name,
            role,
            kind: kind_name.to_owned(),
            options,
            time,
            picks_value,
        };
        Some((entrant, preparer))
    }
}

fn read_name(options: &mut Options, default: &str, swept: &str) -> String {
    let stem = options.text("name", default, "");
    let name = format!("{}{swept}", stem.trim()).trim().to_owned();
    if name.is_empty() || name.chars().count() > LONGEST_NAME {
        let reason = format!("expected 1 to {LONGEST_NAME} characters, swept values included");
        options.reject("name", reason);
    } else if let Some(character) = name.chars().find(|&character| is_unprintable(character)) {
        options.reject(
            "name",
            format!("expected printable text, found {character:?}"),
        );
    }
    name
}

/// Columns for `grades.csv`, such as a roster gives.
fn read_about(options: &mut Options) {
    let read = |value: &Value| matches!(value, Value::Table(_)).then(|| ((), value.clone()));
    options.custom("about", "a table like { id = \"007\" }", None, "", read);
    options.leave_out_of_fingerprint("about");
}

fn unread_option(entry: &Entry, checked: &CheckedOptions, kind_name: &str, kind: &Kind) -> Problem {
    let key = entry.key.as_str();
    if kind.default_options().names().contains(&key) {
        let message = format!("`{key}` has no effect with this entrant's other options");
        let help = format!("`arena2048 list {kind_name}` says what each option does");
        return Problem::new(&entry.key_place, message).help(help);
    }
    let names = checked.names();
    let problem = table::unknown_key(entry, &format!("`{kind_name}`"), &names);
    let is_arenas = nearest(key, &names).is_some() || table::is_key_of_a_table(key);
    if names.contains(&"params") && !is_arenas {
        return problem.help(format!("an option of the bot's own is `params.{key}`"));
    }
    problem
}
