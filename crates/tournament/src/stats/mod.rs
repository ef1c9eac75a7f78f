//! Intervals and tests. docs/statistics.md gives each method and its source.

mod estimate;
mod groups;
mod mean;
mod multiple;
mod rate;
mod rating;
mod sequential;
#[cfg(test)]
mod tests;

pub use estimate::{Estimate, critical_t, games_to_detect};
pub use groups::{ByGroup, GROUPS, clustered, group_of, scramble};
pub use mean::Moments;
pub use multiple::holm;
pub use rate::wilson_interval;
pub use rating::{Encounter, Rating, ratings};
pub use sequential::Sequential;

/// The chance that an interval misses, and that a test finds a difference where there is none.
pub const ALPHA: f64 = 0.05;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// For a mean of scores, none of which is negative.
    pub fn not_below_zero(self) -> Self {
        let low = self.low.max(0.0);
        Self { low, ..self }
    }

    fn around(centre: f64, reach: f64) -> Self {
        Self {
            low: centre - reach,
            high: centre + reach,
        }
    }
}
