//! The files in `players/`, which the build script finds, and what their fingerprints cover.

use arena2048_game::options::Version;
use arena2048_game::random::Digest;
use arena2048_tournament::kinds::{Kind, Registry};

include!(concat!(env!("OUT_DIR"), "/players.rs"));

/// The shipped files: the [`code_hash`] of each, and the number and id of its [`Version`].
///
/// A file with other code is the user's own, even under a shipped name, and its fingerprint
/// follows its text. So after tidying a shipped file, renew its hash here and keep its version.
const SHIPPED: [(&str, u32, u128); 11] = [
    ("vxkrznlmzopnksuq", 1, 0x5a04bd6fdf815ecbbb775c08f50e4b06), // champion
    ("xtmmoqpvyrokzorz", 1, 0x12ab6623dd0ac0fb9c811caeefc73f08), // expectimax
    ("kzrsqqqxmsltyqny", 1, 0xe070828feb5f37c089155f70ca03efd2), // greedy
    ("mvtxozlktkryovmq", 1, 0xa00aa3272803bc0bdf9df333b454a7b3), // minimax
    ("wnusyyxsrmtsrnmr", 1, 0x929d91b544615e633f38c69ae9142d47), // ntuple
    ("pnsvvqrmomqqxmuw", 1, 0x59f17ad923947d17a81c978aa4baf98b), // perfect
    ("uppvmuotnrppkrrq", 1, 0xe2fb8029f19246d7d0fd3593c6df0e20), // random
    ("zsqzptnwnqxnrkmx", 1, 0x0e2c43b3d2e1d0a44d22302ab4e36ac3), // rollout
    ("ywwlnrtxpzlqmxlx", 1, 0xa0dc5c90775cb95e447793f864f5a3f8), // computers/adversarial
    ("xuszkpkswuplpsst", 1, 0x78c9eb04a0d75d1c9b8e088bfd1010e5), // computers/perfect
    ("kwvqnpyksrkxuypl", 1, 0x6498d2094a96e3cf9dceacb218557827), // computers/random
];

pub fn registry() -> Registry {
    let mut registry = Registry::new();
    for ((name, kind, text), sources) in files().into_iter().zip(SOURCES) {
        registry = registry.with(name, identified(kind, text, sources));
    }
    registry
}

fn identified(kind: Kind, text: &'static str, sources: &[(&str, &'static [u8])]) -> Kind {
    match shipped_version(text) {
        Some(version) => kind.version(version),
        None => kind.source(text).source_files(sources),
    }
}

fn shipped_version(text: &str) -> Option<Version> {
    let hash = code_hash(text);
    let (_, number, id) = SHIPPED.into_iter().find(|(known, ..)| *known == hash)?;
    Some(Version { number, id })
}

/// Leaves out white space and lines of comment.
fn code_hash(text: &str) -> String {
    let code = text.lines().filter(|line| !line.trim().starts_with("//"));
    Digest::of([String::from_iter(code.flat_map(str::split_whitespace))]).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GREEDY: &str = include_str!("../players/greedy.rs");

    #[test]
    fn every_listed_hash_is_that_of_a_file() {
        let hashes = files()
            .into_iter()
            .map(|(name, _, text)| (name, code_hash(text)));
        let hashes = Vec::from_iter(hashes);
        for (hash, ..) in SHIPPED {
            let is_found = hashes.iter().any(|(_, found)| found == hash);
            assert!(
                is_found,
                "renew {hash} in `SHIPPED`; the files have {hashes:#?}"
            );
        }
    }

    fn code_digest(text: String) -> Option<Digest> {
        let (_, any_kind, _) = files().remove(0);
        identified(any_kind, text.leak(), &[]).code_digest()
    }

    #[test]
    fn comments_and_layout_leave_a_shipped_file_its_version() {
        let tidied = format!("// A remark.\n{GREEDY}")
            .replace("    ", "\t")
            .replace('\n', "\r\n");
        assert_eq!(code_digest(tidied), code_digest(GREEDY.to_owned()));
    }

    #[test]
    fn other_code_is_the_users_own_and_follows_every_edit() {
        let own = GREEDY.replace("min_by_key", "max_by_key");
        let remarked = format!("// A remark.\n{own}");
        assert_ne!(code_digest(own.clone()), code_digest(GREEDY.to_owned()));
        assert_ne!(code_digest(own), code_digest(remarked));
    }
}
