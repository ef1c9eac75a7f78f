//! Both halves of the protocol.
#![no_main]

use arena2048_fuzz::inside;

const CONFIG: &str = "players = [{ kind = 'greedy' }]\ncomputers = [{ kind = 'random' }]";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert_eq!(inside::hear_bot(bytes, 3), inside::hear_bot(bytes, 1 << 16));
    inside::serve(CONFIG, &String::from_utf8_lossy(bytes));
});
