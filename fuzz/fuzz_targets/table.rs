//! A layer of a solved table, which replaces the one whose header starts alike.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use arena2048::{Config, Rules, Tile};
use arena2048_fuzz::{REGISTRY, copy_of, files_in, fixture, inside};

const HEADER: usize = 64;
/// The magic number, the table and the sum.
const NAMING: usize = 24;

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let config = Config::load(fixture("tables.toml")).unwrap();
    config.check(&REGISTRY).unwrap().rules().clone()
});

fn solve_with(layer: &[u8]) -> String {
    let cache = copy_of("tables");
    for file in files_in(cache.path()) {
        if fs::read(&file).unwrap().get(..NAMING) == layer.get(..NAMING) {
            fs::write(file, layer).unwrap();
        }
    }
    inside::solve(&RULES, Tile::new(16).unwrap(), cache.path())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static RIGHT: LazyLock<String> = LazyLock::new(|| solve_with(&[0; NAMING]));
    let Some(contents) = bytes.get(HEADER..) else {
        return;
    };
    let mut sealed = bytes.to_vec();
    sealed[24..32].copy_from_slice(&(contents.len() as u64).to_le_bytes());
    sealed[32..40].copy_from_slice(&u64::from(crc32fast::hash(contents)).to_le_bytes());
    // Damage is repaired. A forged checksum may give wrong answers, but must not cause a panic.
    if sealed != bytes {
        assert_eq!(solve_with(bytes), *RIGHT);
    }
    solve_with(&sealed);
});
