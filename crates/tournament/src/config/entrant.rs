//! One Player or Computer of a checked tournament.
#![warn(missing_docs)]

use std::sync::Arc;

use arena2048_game::agent::Role;
use arena2048_game::options::{EntrantFile, Entry, Value};
use arena2048_game::random::Digest;
use arena2048_game::referee::TimeControl;

use super::fingerprint::FingerprintParts;
use super::{argument, table};
use crate::bots::Isolated;
use crate::code::Code;

/// A named Player or Computer: a kind with its options.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) kind: String,
    /// Every key of its table but `kind` and `name`, defaults included.
    pub(crate) options: Vec<Entry>,
    /// Those of them that the config gave.
    pub(crate) given_keys: Vec<String>,
    pub(crate) fingerprint: Digest,
    pub(crate) fingerprint_parts: FingerprintParts,
    pub(crate) code: Arc<Code>,
    /// What a saved version keeps besides `code`.
    pub(crate) unwatched_files: Vec<EntrantFile>,
    #[doc(hidden)]
    pub time: TimeControl,
    #[doc(hidden)]
    pub picks_value: bool,
    /// For a compiled-in kind, how to run it in a process, if this program can.
    #[doc(hidden)]
    pub isolated: Option<Isolated>,
    /// Whether it is compiled in, and runs in a process from its first game.
    pub(crate) starts_isolated: bool,
    /// Whether it is another program.
    pub(crate) is_external: bool,
    /// Whether each of its seats starts a process.
    pub(crate) has_process: bool,
}

impl Entrant {
    /// The name in the results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The side that it plays.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Whether its play depends on how much time passes.
    pub(crate) fn is_timed(&self) -> bool {
        is_timed(self.time, &self.options)
    }

    /// A config table that produces this entrant. Its paths are absolute, so it works from any
    /// folder.
    pub(super) fn table(&self) -> Vec<Entry> {
        let kind = Entry::new("kind", Value::text(&self.kind));
        let name = Entry::new("name", Value::text(&self.name));
        [&[kind, name], self.options.as_slice()].concat()
    }

    /// A table to change options in. A compiled-in kind's defaults are left out, since they may
    /// depend on the options that change.
    pub(super) fn table_to_change(&self) -> Vec<Entry> {
        let mut table = self.table();
        table.retain(|entry| self.is_external || self.given_keys.contains(&entry.key));
        table
    }

    /// The value of an option, by a key that a PLAYER argument could set, like `params.room`.
    #[doc(hidden)]
    pub fn option(&self, key: &str) -> Option<&Value> {
        let path = self.path_of(key);
        let (last, tables) = path.split_last()?;
        let inner = |entries, name: &&str| match table::find(entries, name)? {
            Value::Table(inner) => Some(inner.as_slice()),
            _ => None,
        };
        table::find(tables.iter().try_fold(&self.options[..], inner)?, last)
    }

    /// Where such a key goes in its table.
    #[doc(hidden)]
    pub fn path_of<'a>(&self, key: &'a str) -> Vec<&'a str> {
        argument::path_of(key, &self.table())
    }
}

/// Whether an entrant with these limits and options plays differently on a faster machine.
pub(super) fn is_timed(time: TimeControl, options: &[Entry]) -> bool {
    let think_ms = table::find(options, "think_ms").and_then(Value::as_number);
    time.turn.is_some() || think_ms > Some(0.0)
}
