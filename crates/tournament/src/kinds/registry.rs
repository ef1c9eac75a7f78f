//! The kinds that a config can name.

use std::env;
use std::path::PathBuf;

use arena2048_game::agent::Role;
use arena2048_game::options::same_word;
use arena2048_game::sys;

use super::Kind;

/// The kinds that a config can name. `arena2048::Registry` wraps it, and adds the files in
/// `players/`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Registry {
    kinds: Vec<(String, Kind)>,
    /// A program whose `bot` command has these kinds, so that it can run them in a process.
    pub host: Option<Host>,
}

/// A program with our commands.
#[derive(Clone, Debug)]
pub struct Host {
    pub program: PathBuf,
    /// What `program` runs, if it is a Python.
    pub script: Option<PathBuf>,
}

impl Host {
    /// `None` on a system where we start no programs.
    pub fn this_program() -> Option<Self> {
        Self::new(env::current_exe().ok()?, None)
    }

    /// `None` on a system where we start no programs.
    pub fn new(program: PathBuf, script: Option<PathBuf>) -> Option<Self> {
        sys::can_run_programs().ok()?;
        Some(Self { program, script })
    }
}

impl Registry {
    /// A registry with no kinds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a kind. It replaces one of the same role and name, so that a program keeps its own
    /// kind if a later version ships one by that name.
    pub fn with(mut self, name: impl Into<String>, kind: Kind) -> Self {
        let name = name.into();
        self.kinds
            .retain(|(known, other)| other.role() != kind.role() || !same_word(known, &name));
        self.kinds.push((name, kind));
        self
    }

    /// The kinds of one role with their names, in the order that they were added.
    pub fn kinds(&self, role: Role) -> impl Iterator<Item = (&str, &Kind)> {
        let of_role = self
            .kinds
            .iter()
            .filter(move |(_, kind)| kind.role() == role);
        of_role.map(|(name, kind)| (name.as_str(), kind))
    }

    /// A kind, and its name as it was registered.
    pub fn find(&self, role: Role, name: &str) -> Option<(&str, &Kind)> {
        self.kinds(role).find(|(known, _)| same_word(known, name))
    }
}
