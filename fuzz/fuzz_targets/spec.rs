//! PLAYER and COMPUTER arguments, and `--set`.
#![no_main]

use std::sync::LazyLock;

use arena2048::{Config, Role, fuzzing};
use arena2048_fuzz::{REGISTRY, fixture, may_name_outside, shown};

static CONFIG: LazyLock<Config> = LazyLock::new(|| {
    std::env::set_current_dir(fixture("config")).unwrap();
    Config::parse("players = [{ kind = 'greedy', name = 'a.b' }]").unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    if may_name_outside(text.as_bytes()) {
        return;
    }
    for role in [Role::Player, Role::Computer] {
        shown(fuzzing::pick(CONFIG.clone(), &REGISTRY, role, text));
    }
    let set = text.lines().try_fold(CONFIG.clone(), Config::set);
    shown(set.and_then(|config| config.check(&REGISTRY)));
});
