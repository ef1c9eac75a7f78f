//! The hash that identifies an entrant across runs.

use std::path::Path;

use arena2048_game::options::{CheckedOptions, CoveredFolder, Entry};
use arena2048_game::random::Digest;

use super::toml_text;
use crate::bots::digest_with_results;
use crate::code::this_program;
use crate::kinds::Kind;

/// What an entrant's fingerprint is made of.
#[derive(Clone, Debug)]
pub(crate) struct FingerprintParts {
    /// What release 0.1 covered.
    original: Vec<Digest>,
    /// The folders among those.
    folders: Vec<CoveredFolder>,
    /// The files that it missed. Most entrants have none, and keep the fingerprint that it gave.
    added: Vec<Digest>,
}

impl FingerprintParts {
    pub(super) fn new(
        kind_name: &str,
        kind: &Kind,
        options: &[Entry],
        checked: &CheckedOptions,
    ) -> Self {
        let own_options = options.iter().filter(|entry| {
            entry.key != "turn_ms" && !checked.not_in_fingerprint.contains(&entry.key)
        });
        // Stored runs hold the hash of this very text, so how values are written must never change.
        let written = toml_text::to_table(&Vec::from_iter(own_options.cloned())).to_string();
        let code = kind.code_digest().unwrap_or_else(this_program);
        let start = [Digest::of([kind_name, &written]), code];
        let mut added = checked.dependencies_since_0_1.clone();
        added.extend(kind.sources.other_digests());
        Self {
            original: [&start[..], &checked.dependencies].concat(),
            folders: checked.covered_folders.clone(),
            added,
        }
    }

    /// Changes whenever the entrant may play differently. Time limits are recorded separately.
    pub(super) fn fingerprint(&self) -> Digest {
        Digest::of([&self.original[..], &self.added].concat())
    }

    /// The fingerprint in a run of release 0.1, if that is another.
    pub(super) fn in_0_1(&self) -> Option<Digest> {
        (!self.added.is_empty()).then(|| Digest::of(&self.original))
    }

    /// The fingerprint in a run of release 0.1, which took the results of other runs in a bot's
    /// folder for part of the bot. `was_there` says which of those it saw.
    pub fn in_0_1_with_results(&self, was_there: &dyn Fn(&Path) -> bool) -> Digest {
        Digest::of(self.original.iter().map(|&part| {
            let folder = self.folders.iter().find(|folder| folder.digest == part);
            folder.map_or(part, |folder| digest_with_results(folder, was_there))
        }))
    }
}
