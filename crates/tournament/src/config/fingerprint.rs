//! The hash that identifies an entrant across runs.

use std::sync::LazyLock;

use arena2048_game::options::{CheckedOptions, Entry};
use arena2048_game::random::Digest;

use super::toml_text;
use crate::kinds::Kind;

/// Changes whenever the entrant may play differently. Time limits are recorded separately.
pub(super) fn fingerprint(
    kind_name: &str,
    kind: &Kind,
    options: &[Entry],
    checked: &CheckedOptions,
) -> Digest {
    static PROGRAM: LazyLock<Digest> = LazyLock::new(|| {
        let binary = std::env::current_exe().and_then(std::fs::read);
        Digest::of([binary.unwrap_or_else(|_| env!("CARGO_PKG_VERSION").into())])
    });
    let own_options = options
        .iter()
        .filter(|entry| entry.key != "turn_ms" && !checked.not_in_fingerprint.contains(&entry.key));
    // Stored runs hold the hash of this very text, so how values are written must never change.
    let written = toml_text::to_table(&Vec::from_iter(own_options.cloned())).to_string();
    let code = kind.code_digest().unwrap_or_else(|| *PROGRAM);
    Digest::of(
        [Digest::of([kind_name, &written]), code]
            .iter()
            .chain(&checked.dependencies),
    )
}
