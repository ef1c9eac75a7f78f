//! A CSV of positions.
#![no_main]

use arena2048_fuzz::shown;
use arena2048_tournament::config::read_positions;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    for position in shown(read_positions(file.path())).into_iter().flatten() {
        let legal = position.grid.legal_moves();
        assert!(position.good.iter().all(|&good| legal.contains(good)));
    }
});
