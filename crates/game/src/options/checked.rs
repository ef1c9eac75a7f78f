//! What reading a table of options found.

use std::path::PathBuf;

use super::{CoveredFolder, EntrantFile, Entry, Problem, Value};
use crate::random::Digest;

/// The result of reading a table: the options declared, their values, and any problems.
#[derive(Clone, Debug, Default)]
pub struct CheckedOptions {
    pub declared: Vec<DeclaredOption>,
    /// Keys that were given but never declared.
    pub unread: Vec<Entry>,
    pub problems: Vec<Problem>,
    /// Hashes of everything besides its options that decides how the entrant plays.
    pub dependencies: Vec<Digest>,
    /// More such hashes, of files that release 0.1 left out of its fingerprints.
    pub dependencies_since_0_1: Vec<Digest>,
    /// The folders among `dependencies`.
    pub covered_folders: Vec<CoveredFolder>,
    /// The files that a run keeps and watches.
    pub code_files: Vec<EntrantFile>,
    /// Files that it names, which a run neither keeps nor watches. A saved version keeps them.
    pub unwatched_files: Vec<EntrantFile>,
    /// Options that are recorded in `run.toml` but left out of the fingerprint.
    pub not_in_fingerprint: Vec<String>,
    /// The entrant's own files and folders.
    pub files: Vec<PathBuf>,
    /// Files that no entrant should see.
    pub secrets: Vec<PathBuf>,
    /// Each continues a sentence that starts with the entrant's name.
    pub warnings: Vec<String>,
}

/// A declared option and its final value.
#[derive(Clone, Debug)]
pub struct DeclaredOption {
    pub name: String,
    /// Like "a number from 0 to 1".
    pub expected: String,
    pub help: String,
    /// The value given, in its standard spelling, or else the default if there is one.
    pub value: Option<Value>,
}

impl CheckedOptions {
    /// Every option that has a value.
    pub fn values(&self) -> Vec<Entry> {
        let entry = |option: &DeclaredOption| Some(Entry::new(&option.name, option.value.clone()?));
        self.declared.iter().filter_map(entry).collect()
    }

    pub fn names(&self) -> Vec<&str> {
        self.declared
            .iter()
            .map(|option| option.name.as_str())
            .collect()
    }
}
