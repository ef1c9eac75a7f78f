//! The roster of a class.
#![no_main]

use std::fs;

use arena2048::Config;
use arena2048_fuzz::{REGISTRY, copy_of, may_name_outside, shown};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if may_name_outside(bytes) {
        return;
    }
    let folder = copy_of("config");
    let [config, roster] = ["class.toml", "roster.csv"].map(|name| folder.path().join(name));
    let text = "players = [{ kind = 'course', roster = 'roster.csv', python = 'sh' }]";
    fs::write(&config, text).unwrap();
    fs::write(roster, bytes).unwrap();
    shown(Config::load(config).unwrap().check(&REGISTRY));
});
