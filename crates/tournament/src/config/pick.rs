//! Narrowing a config to the entrants that PLAYER and COMPUTER arguments stand for.

use std::collections::HashMap;

use arena2048_game::agent::Role;
use arena2048_game::options::{Entry, Place, Setting, Value};

use super::argument::{self, ArgumentReader, Meaning};
use super::entrant_tables::LONGEST_NAME;
use super::error::ConfigText;
use super::{Absence, Config, ConfigError, Entrant, Plan, table, toml_text};
use crate::kinds::Registry;

impl Config {
    /// Replaces the entrants of one side with those that `arguments` stand for, in that order. The
    /// module `argument` says what each may be. With no arguments, the first entrant is kept.
    pub fn pick(
        mut self,
        registry: &Registry,
        role: Role,
        arguments: &[&str],
    ) -> Result<Self, ConfigError> {
        let plan = self.check_to_pick(registry)?;
        if let Some(student) = plan
            .absent()
            .find(|it| arguments.contains(&it.name.as_str()))
        {
            let (name, why) = (student.name, student.absence.unwrap_or(Absence::Nothing));
            let message = format!("`{name}` has nothing to play: {why}");
            return Err(ConfigError::plain(message));
        }
        self.pick_among(plan.entrants(role), registry, arguments)
    }

    /// Checks a config that is to be narrowed. The files of all its entrants stay hidden in a
    /// sandbox, even of those not picked. A Rust Player of which only versions are left is passed
    /// over, so that those can be picked.
    pub fn check_to_pick(&mut self, registry: &Registry) -> Result<Plan, ConfigError> {
        let versions = self.versions();
        let is_gone = |player: &Setting| {
            let Value::Table(entries) = &player.value else {
                return false;
            };
            let text = |key| table::find(entries, key).and_then(Value::as_text);
            let kind = text("kind").filter(|kind| registry.find(Role::Player, kind).is_none());
            kind.is_some_and(|kind| {
                versions.has(kind) || text("name").is_some_and(|it| versions.has(it))
            })
        };
        for entry in self
            .entries
            .iter_mut()
            .filter(|it| it.key == Role::Player.key())
        {
            if let Value::List(players) = &mut entry.setting.value
                && players.extract_if(.., |player| is_gone(player)).count() > 0
                && players.is_empty()
            {
                players.push(Value::Table(vec![Entry::new("kind", Value::text("random"))]).into());
            }
        }
        let plan = self.check(registry)?;
        self.hidden.also_hide(&plan.process_context);
        Ok(plan)
    }

    /// Like [`pick`](Self::pick), given the entrants of that side.
    pub fn pick_among(
        mut self,
        entrants: &[Entrant],
        registry: &Registry,
        arguments: &[&str],
    ) -> Result<Self, ConfigError> {
        let first = [entrants[0].name()];
        let arguments = if arguments.is_empty() {
            &first
        } else {
            arguments
        };
        let (mut tables, mut uses) = (Vec::new(), HashMap::new());
        for argument in arguments {
            let (meanings, whole) = self.read_argument(argument, entrants, registry)?;
            for Meaning {
                mut table,
                usual_name,
                ..
            } in meanings
            {
                if table::find(&table, "name").is_none() {
                    // The same argument may be given twice, and the two entrants need different names.
                    let name = shortened(&usual_name);
                    let count = uses
                        .entry(name.clone())
                        .and_modify(|it| *it += 1)
                        .or_insert(1);
                    let name = if *count == 1 {
                        name
                    } else {
                        format!("{name} #{count}")
                    };
                    table.push(table::entry("name", &whole, Value::Text(name)));
                }
                tables.push(table::entry("", &whole, Value::Table(table)).setting);
            }
        }
        self.replace_entrants(entrants[0].role, tables);
        Ok(self)
    }

    /// The name of the bot that a PLAYER argument is about: `snake`, for `snake/bot.py`, `snake@v1`
    /// and `snake:params.room=2`.
    pub fn name_of_bot(&self, registry: &Registry, argument: &str) -> Result<String, ConfigError> {
        let meaning = self.clone().read_player(registry, argument)?;
        let version = meaning
            .subject
            .rsplit_once('@')
            .filter(|_| meaning.is_version);
        Ok(version
            .map_or(&*meaning.subject, |(name, _)| name)
            .to_owned())
    }

    /// The TOML that enters a PLAYER argument with `changes`, which are like `params.room=2`. For
    /// an entrant of this config, it has only the keys that change.
    pub fn toml_to_enter(
        mut self,
        registry: &Registry,
        argument: &str,
        changes: &[String],
    ) -> Result<String, ConfigError> {
        let first_source = self.sources.len();
        let mut meaning = self.read_player(registry, argument)?;
        self.change(&mut meaning.table, changes)?;
        let mut table = meaning.table;
        // A version's own keys are placed at the start of the argument, and its changes after it.
        let is_changed = |entry: &Entry| {
            let place = &entry.key_place;
            place.source > first_source || (place.source == first_source && place.start > 0)
        };
        let mut heading = "[[players]]".to_owned();
        if meaning.is_entered || meaning.is_version {
            table.retain(|entry| match &entry.setting.value {
                Value::Table(inner) => inner.iter().any(is_changed),
                _ => is_changed(entry),
            });
        }
        let (subject, kind) = (&meaning.subject, table::find(&table, "kind"));
        if meaning.is_entered {
            heading =
                format!("# In the [[players]] table of {subject}, in place of the old values:");
        } else {
            let is_named = kind.and_then(Value::as_text) == Some(subject);
            if meaning.is_version {
                table.insert(0, Entry::new("kind", Value::text(subject)));
            }
            let players = self.check_to_pick(registry)?.entrants.player;
            let is_taken = players
                .iter()
                .any(|it| it.name == *subject && self.file.is_some());
            let name = if is_taken {
                format!("{subject} tuned")
            } else {
                subject.clone()
            };
            if table::find(&table, "name").is_none()
                && (is_taken || !(is_named || meaning.is_version))
            {
                table.insert(1, Entry::new("name", Value::Text(name)));
            }
        }
        let line = |it: &Entry| format!("{} = {}\n", it.key, toml_text::write_value(&it.setting));
        Ok(heading + "\n" + &String::from_iter(table.iter().map(line)))
    }

    /// Replaces the Players with variants of `player`. Each has a name, and some options changed by
    /// texts like `params.room=2`.
    pub fn vary(
        mut self,
        player: &Entrant,
        variants: &[(String, Vec<String>)],
    ) -> Result<Self, ConfigError> {
        let mut tables = Vec::new();
        for (name, changes) in variants {
            let mut table = player.table_to_change();
            self.change(&mut table, changes)?;
            table::remove(&mut table, &["name"]);
            table.push(Entry::new("name", Value::Text(shortened(name))));
            tables.push(Value::Table(table).into());
        }
        self.replace_entrants(Role::Player, tables);
        Ok(self)
    }

    fn change(&mut self, table: &mut Vec<Entry>, changes: &[String]) -> Result<(), ConfigError> {
        for change in changes {
            let source = self.sources.len();
            self.sources.push(ConfigText::new("KEY=VALUE", change));
            let (key, value) = change.split_once('=').unwrap_or((change, ""));
            let place = Place::new(source, change.len() - value.len()..change.len());
            let entry = toml_text::parse_value(value, place).map(|setting| Entry {
                key: key.to_owned(),
                key_place: Place::new(source, 0..key.len()),
                setting,
            });
            let changed = entry.and_then(|entry| argument::change(table, entry));
            changed.map_err(|problem| self.error(problem))?;
        }
        Ok(())
    }

    /// The first Player that `argument` stands for.
    fn read_player(&mut self, registry: &Registry, argument: &str) -> Result<Meaning, ConfigError> {
        let plan = self.check_to_pick(registry)?;
        let (mut meanings, _) = self.read_argument(argument, &plan.entrants.player, registry)?;
        Ok(meanings.remove(0))
    }

    /// Also returns the place of the whole argument.
    fn read_argument(
        &mut self,
        argument: &str,
        entrants: &[Entrant],
        registry: &Registry,
    ) -> Result<(Vec<Meaning>, Place), ConfigError> {
        let (source, label) = (self.sources.len(), entrants[0].role.as_str().to_uppercase());
        self.sources.push(ConfigText::new(&label, argument));
        let reader = ArgumentReader {
            entrants,
            registry,
            versions: self.versions(),
        };
        let meanings = reader.read(argument, source).map_err(|it| self.error(it))?;
        Ok((meanings, Place::new(source, 0..argument.len())))
    }

    fn replace_entrants(&mut self, role: Role, tables: Vec<Setting>) {
        // A grade needs the whole class and its Computer, which picking may remove.
        (self.entries).retain(|entry| entry.key != role.key() && entry.key != "grading");
        self.entries
            .push(Entry::new(role.key(), Value::List(tables)));
    }
}

/// Shortens an argument that is too long for a name, as a kind with all its options can be.
fn shortened(argument: &str) -> String {
    // This leaves room for a number after it.
    match argument.char_indices().nth(LONGEST_NAME - 10) {
        Some((end, _)) => format!("{}...", &argument[..end]),
        None => argument.to_owned(),
    }
}
