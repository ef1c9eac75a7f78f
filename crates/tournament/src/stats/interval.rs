//! Confidence intervals, and the level of every interval and test.

/// The chance that an interval misses, and that a test finds a difference where there is none.
pub(crate) const ALPHA: f64 = 0.05;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// For a mean of scores, none of which is negative.
    pub(crate) fn not_below_zero(self) -> Self {
        let low = self.low.max(0.0);
        Self { low, ..self }
    }

    pub(super) fn around(centre: f64, half_width: f64) -> Self {
        Self {
            low: centre - half_width,
            high: centre + half_width,
        }
    }
}
