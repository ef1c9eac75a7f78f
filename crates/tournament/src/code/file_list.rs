//! The names and digests of an entrant's files, and how two such lists differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use arena2048_game::random::Digest;
use serde::{Deserialize, Serialize};

/// A message names no more files than this for one entrant.
const MOST_NAMED: usize = 5;

/// The fields are the keys of its TOML file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FileList {
    /// Data files that changed while the entrant played, and so are taken to be its own output.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) written: BTreeSet<String>,
    /// The digest of each file, by its name.
    pub files: BTreeMap<String, String>,
}

/// How a later list differs from an earlier one.
#[derive(Debug, Default)]
pub(crate) struct FileChanges {
    /// Each names a file, and says what became of it.
    changes: Vec<String>,
    /// False if every change may be the entrant's own doing: a new file, or one that it writes.
    /// New code still shows in the fingerprint.
    pub is_other_program: bool,
}

impl FileList {
    pub(super) fn add(&mut self, name: &str, digest: Digest) {
        self.files.insert(name.to_owned(), digest.to_string());
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn digest(&self) -> Digest {
        Digest::of(self.files.iter().flat_map(|(name, digest)| [name, digest]))
    }

    pub fn changes_to(&self, later: &Self) -> FileChanges {
        let mut found = FileChanges::default();
        for (name, digest) in &self.files {
            let what = match later.files.get(name) {
                Some(now) if now == digest => continue,
                Some(_) => "differs",
                None => "is gone",
            };
            found
                .changes
                .push(format!("{} {what}", name.escape_debug()));
            found.is_other_program |= !self.written.contains(name) && !later.written.contains(name);
        }
        let new = (later.files.keys()).filter(|name| !self.files.contains_key(*name));
        let new = new.map(|name| format!("{} is new", name.escape_debug()));
        found.changes.extend(new);
        found
    }
}

impl FileChanges {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }
}

/// Like "bot.py differs, search.py is new".
impl fmt::Display for FileChanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (named, others) = self.changes.split_at(self.changes.len().min(MOST_NAMED));
        f.write_str(&named.join(", "))?;
        match others.len() {
            0 => Ok(()),
            more => write!(f, ", and {more} more"),
        }
    }
}
