//! Tournament files, and `run.toml` as the record of a run.
#![no_main]

use std::fs;

use arena2048::Config;
use arena2048::results::Replays;
use arena2048_fuzz::{REGISTRY, copy_of, may_name_outside, shown};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = copy_of("config");
    let file = folder.path().join("run.toml");
    fs::write(&file, bytes).unwrap();
    shown(Replays::open(&folder));
    if let Some(config) = shown(Config::load(&file)).filter(|_| !may_name_outside(bytes)) {
        shown(config.check(&REGISTRY));
    }
});
