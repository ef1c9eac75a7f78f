//! A CSV of games from anywhere, through to the report on it.
#![no_main]

use std::fs;

use arena2048::report::Report;
use arena2048_fuzz::shown;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("in.csv");
    fs::write(&file, bytes).unwrap();
    if let Some(report) = shown(Report::read(&[file])) {
        shown(report.save(folder.path()));
    }
});
