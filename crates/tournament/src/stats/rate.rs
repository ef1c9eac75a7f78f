//! A rate, and how far to trust it.

use statrs::distribution::{ContinuousCDF, Normal};

use super::{ALPHA, Interval};

/// Wilson's score interval, which is still valid at rates of 0 and 1.
pub fn wilson_interval(successes: u64, trials: u64) -> Option<Interval> {
    if trials == 0 {
        return None;
    }
    let z = Normal::standard().inverse_cdf(1.0 - ALPHA / 2.0);
    let (hits, n) = (successes as f64, trials as f64);
    let centre = (hits + z * z / 2.0) / (n + z * z);
    let half_width = z * (hits * (n - hits) / n + z * z / 4.0).sqrt() / (n + z * z);
    Some(Interval {
        low: if successes == 0 {
            0.0
        } else {
            centre - half_width
        },
        high: if successes == trials {
            1.0
        } else {
            centre + half_width
        },
    })
}
