//! Errors for figures that pool several entrants, whose games on one deal share its luck.
//!
//! Deals fall into groups by their hash. Groups are independent, whatever goes on within them.

use super::Estimate;

pub const GROUPS: usize = 32;

/// A figure for each group.
pub type ByGroup = [f64; GROUPS];

/// The finaliser of SplitMix64: one to one, and every bit moves every other.
pub fn scramble(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let number = (number ^ number >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    number ^ number >> 31
}

/// By the top bits, so that sorted hashes are sorted by group.
pub fn group_of(hash: u64) -> usize {
    (hash >> (u64::BITS - GROUPS.ilog2())) as usize
}

/// `value` with the error that follows from how far each group pulls it. `used` groups hold data.
pub fn clustered(value: f64, pulls: &ByGroup, used: usize) -> Option<Estimate> {
    let freedom = used as f64 - 1.0;
    let squares: f64 = pulls.iter().map(|pull| pull * pull).sum();
    (used > 1).then(|| Estimate {
        value,
        error: (squares * used as f64 / freedom).sqrt(),
        freedom,
    })
}
