//! Weights files, both as they are and with their lengths and checksum corrected.
#![no_main]

use std::fs;

use arena2048::learn::Network;
use arena2048::{Deal, Evaluation, Preset, Rules, game::Game};
use arena2048_fuzz::inside;
use arena2048_fuzz::shown;

const PREFIX: usize = 36;
/// Room for a small network that is not packed.
const PLAIN_BYTES: usize = 90_000;

fn seal(bytes: &[u8]) -> Option<Vec<u8>> {
    let rest = bytes.get(PREFIX..)?;
    let text = rest.windows(2).position(|pair| pair == b"\n\n")?;
    let header = text
        + rest[text..]
            .iter()
            .take_while(|&&byte| byte == b'\n')
            .count();
    let text = String::from_utf8_lossy(&rest[..header]);
    // A few more cells in a tuple rightly take gigabytes.
    let is_large = |tuples: &str| {
        tuples.contains(char::is_alphabetic)
            || tuples.split('/').any(|cells| cells.split(',').count() > 3)
    };
    if text
        .lines()
        .filter_map(|line| line.split_once("tuples "))
        .any(|(_, tuples)| is_large(tuples))
    {
        return None;
    }

    let mut file = bytes.to_vec();
    if !text.contains("packing_step") && file.len().is_multiple_of(2) {
        file.resize(PLAIN_BYTES, 0);
    }
    let length = file.len() as u64;
    file[20..28].copy_from_slice(&length.to_le_bytes());
    file[32..36].copy_from_slice(&(header as u32).to_le_bytes());
    let checksum = crc32fast::hash(&file[32..]);
    file[28..32].copy_from_slice(&checksum.to_le_bytes());
    Some(file)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for bytes in [Some(bytes.to_vec()), seal(bytes)].into_iter().flatten() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        if let Some(network) = shown(Network::open(&file)) {
            let rules = Rules::builder(Preset::Classic).size(network.size());
            let rules = rules.build().unwrap();
            network.evaluate(&Game::new(&rules, Deal::new(1, 1)).grid());
            inside::train_on(&rules, file.path());
        }
    }
});
