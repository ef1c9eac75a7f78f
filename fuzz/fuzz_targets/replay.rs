//! `replays.bin`, as it comes and with its checksums put right.
#![no_main]

use std::fs;

use arena2048::results::{self, Pick, Replays};
use arena2048_fuzz::{copy_of, shown};

const SIGNATURE: usize = "arena2048 replays 1\n".len();
const SHORTEST: usize = 37;

/// The last record takes all that is left, so that it can grow and shrink.
fn seal(mut rest: &mut [u8]) {
    while rest.len() >= SHORTEST {
        let stated = u32::from_le_bytes(*rest.first_chunk().unwrap()) as usize;
        let fits = (SHORTEST..=rest.len() - SHORTEST).contains(&stated);
        let length = if fits { stated } else { rest.len() };
        let record = rest.split_off_mut(..length).unwrap();
        record[..4].copy_from_slice(&(length as u32).to_le_bytes());
        let check = crc32fast::hash(&record[..30]) as u16;
        record[30..32].copy_from_slice(&check.to_le_bytes());
        let (summed, sum) = record.split_last_chunk_mut().unwrap();
        *sum = crc32fast::hash(summed).to_le_bytes();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut sealed = bytes.to_vec();
    seal(sealed.get_mut(SIGNATURE..).unwrap_or_default());
    for (run, bytes) in [("run", bytes), ("run", &sealed), ("forfeits", &sealed)] {
        let folder = copy_of(run);
        fs::write(folder.path().join("replays.bin"), bytes).unwrap();
        shown(results::verify(&folder, |_| {}));
        let replays = Replays::open(&folder).unwrap();
        if let Some(replay) = shown(replays.find(None, None, Pick::Best)) {
            let end = replay.positions().last().unwrap();
            assert_eq!(end.score(), replay.record().score());
        }
        shown(arena2048::fuzzing::write_moves(folder.path()));
    }
});
