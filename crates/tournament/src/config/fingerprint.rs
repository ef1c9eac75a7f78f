//! What tells one entrant from another across runs.

use std::sync::LazyLock;

use arena2048_game::options::{Entry, Reading};
use arena2048_game::random::Digest;

use super::toml_text;
use crate::kinds::Kind;

/// Changes whenever the entrant may play differently. Time limits are recorded apart.
pub(super) fn fingerprint(
    kind_name: &str,
    kind: &Kind,
    options: &[Entry],
    reading: &Reading,
) -> Digest {
    static PROGRAM: LazyLock<Digest> = LazyLock::new(|| {
        let binary = std::env::current_exe().and_then(std::fs::read);
        Digest::of([binary.unwrap_or_else(|_| env!("CARGO_PKG_VERSION").into())])
    });
    let own_options = options
        .iter()
        .filter(|entry| entry.key != "turn_ms" && !reading.incidental.contains(&entry.key));
    let written = toml_text::write_document(&own_options.cloned().collect::<Vec<_>>());
    let code = kind.code_digest().unwrap_or_else(|| *PROGRAM);
    Digest::of(
        [Digest::of([kind_name, &written]), code]
            .iter()
            .chain(&reading.dependencies),
    )
}
