//! Each of the other files in a run's folder. The first byte says which.
#![no_main]

use std::fs;

use arena2048::report::Report;
use arena2048::results::{self, Pick, Replays};
use arena2048_fuzz::{copy_of, inside, shown};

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
    let file = FILES[usize::from(*which) % FILES.len()];
    // A report on the other run would solve its small board each time.
    let is_for_report = file == "entrants.csv";
    let folder = copy_of(if is_for_report { "forfeits" } else { "run" });
    let folder = folder.path();
    fs::write(folder.join(file), bytes).unwrap();
    if is_for_report {
        shown(Report::read(&[folder]));
        return;
    }
    shown(results::verify(folder, |_| {}));
    shown(inside::merge(&[folder, folder], &folder.join("merged")));
    let find = |run: Replays| run.find(Some("random"), Some("random"), Pick::Game(1));
    if let Some(replay) = shown(Replays::open(folder).and_then(find)) {
        inside::load_review(folder, &replay);
    }
});
