//! PLAYER and COMPUTER arguments, `--set`, and the ranges and stages of `tune` and `review`.
#![no_main]

use arena2048::{Config, Role};
use arena2048_fuzz::{REGISTRY, fixture, inside, may_name_outside, shown};
use arena2048_tournament::stats::Stage;
use arena2048_tournament::tuning::Range;

const CONFIG: &str = "players = [{ kind = 'greedy', name = 'a.b' }]";

libfuzzer_sys::fuzz_target!(|text: &str| {
    if may_name_outside(text.as_bytes()) {
        return;
    }
    if let Some(range) = shown(text.parse::<Range>()) {
        assert_eq!(range.to_string().parse(), Ok(range));
    }
    shown(text.parse::<Stage>());
    std::env::set_current_dir(fixture("config")).unwrap();
    for role in [Role::Player, Role::Computer] {
        inside::pick(CONFIG, role, text);
    }
    let set = text
        .lines()
        .try_fold(Config::parse(CONFIG).unwrap(), Config::set);
    shown(set.and_then(|config| config.check(&REGISTRY)));
});
