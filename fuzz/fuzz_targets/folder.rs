//! Each of the other files in a run's folder. The first byte says which.
#![no_main]

use std::fs;

use arena2048::fuzzing;
use arena2048::report::Report;
use arena2048::results::{self, Pick, Replays};
use arena2048_fuzz::{copy_of, shown};

const FILES: [&str; 6] = [
    "games.csv",
    "moves.csv",
    "entrants.csv",
    "replays.idx",
    "reviews/random/random-1.csv",
    "run.toml",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, bytes)) = bytes.split_first() else {
        return;
    };
    let folder = copy_of("run");
    let folder = folder.path();
    fs::write(folder.join(FILES[usize::from(*which) % FILES.len()]), bytes).unwrap();
    shown(results::verify(folder, |_| {}));
    shown(fuzzing::merge(&[folder, folder], &folder.join("merged")));
    shown(Report::read(&[folder]));
    let find = |run: Replays| run.find(Some("random"), Some("random"), Pick::Game(1));
    if let Some(replay) = shown(Replays::open(folder).and_then(find)) {
        fuzzing::load_review(folder, &replay);
    }
});
