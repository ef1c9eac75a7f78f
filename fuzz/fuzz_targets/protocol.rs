//! Both halves of the protocol.
#![no_main]

use std::sync::LazyLock;

use arena2048::{Config, fuzzing};
use arena2048_fuzz::REGISTRY;

static CONFIG: LazyLock<Config> = LazyLock::new(|| {
    let text = "players = [{ kind = 'greedy' }]\ncomputers = [{ kind = 'random' }]";
    Config::parse(text).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert_eq!(
        fuzzing::hear_bot(bytes, 3),
        fuzzing::hear_bot(bytes, 1 << 16)
    );
    fuzzing::serve(&CONFIG, &REGISTRY, &String::from_utf8_lossy(bytes));
});
