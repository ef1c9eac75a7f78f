//! `replays.bin`, as it comes and with its checksums put right.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use arena2048::results::{self, Pick, Replays};
use arena2048_fuzz::{copy_of, shown};
use tempfile::TempDir;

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

static RUNS: LazyLock<[(TempDir, Replays); 2]> = LazyLock::new(|| {
    ["run", "forfeits"].map(|run| {
        let folder = copy_of(run);
        let replays = Replays::open(&folder).unwrap();
        (folder, replays)
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut sealed = bytes.to_vec();
    seal(sealed.get_mut(SIGNATURE..).unwrap_or_default());
    for (folder, replays) in &*RUNS {
        for bytes in [bytes, &sealed] {
            fs::write(folder.path().join("replays.bin"), bytes).unwrap();
            for pick in [Pick::Best, Pick::Worst, Pick::FirstForfeit] {
                if let Some(replay) = shown(replays.find(None, None, pick)) {
                    let end = replay.positions().last().unwrap();
                    assert_eq!(end.score(), replay.record().score());
                }
            }
        }
        // These take most of the time, and play the records back in the same way.
        if crc32fast::hash(bytes).is_multiple_of(16) {
            shown(results::verify(folder, |_| {}));
            shown(arena2048_fuzz::inside::write_moves(folder.path()));
        }
    }
});
