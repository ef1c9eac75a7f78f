//! The precision of the times in a run's files.

use std::time::Duration;

/// Rounds to the nearest microsecond.
#[inline]
pub(crate) fn micros(time: Duration) -> u64 {
    time.as_secs() * 1_000_000 + u64::from((time.subsec_nanos() + 500) / 1000)
}
