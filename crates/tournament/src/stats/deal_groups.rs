//! Standard errors for figures that pool several entrants, whose games on one deal are correlated.
//!
//! Deals are put into groups by their hash. Groups are independent of each other, however the games
//! within one are correlated.

use super::Estimate;

pub(crate) const GROUPS: usize = 32;

/// A figure for each group.
pub type ByGroup = [f64; GROUPS];

/// The finaliser of SplitMix64: it is one to one, and every input bit affects every output bit.
pub(crate) fn scramble(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let number = (number ^ number >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    number ^ number >> 31
}

/// By the top bits, so that sorted hashes are sorted by group.
pub(crate) fn group_of(hash: u64) -> usize {
    (hash >> (u64::BITS - GROUPS.ilog2())) as usize
}

/// `value` with its cluster-robust standard error. `pulls` has each group's contribution to the
/// deviation of `value`, and `used` is the number of groups that hold data.
pub(crate) fn clustered(value: f64, pulls: &ByGroup, used: usize) -> Option<Estimate> {
    let freedom = used as f64 - 1.0;
    let squares: f64 = pulls.iter().map(|pull| pull * pull).sum();
    (used > 1).then(|| Estimate {
        value,
        error: (squares * used as f64 / freedom).sqrt(),
        freedom,
    })
}
