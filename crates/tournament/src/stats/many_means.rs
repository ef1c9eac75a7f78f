//! Tests between every two of so many means that their games cannot all be compared.

use super::{ALPHA, Estimate, critical_t};

/// Unpaired t tests from the means and their errors alone, with Bonferroni's correction for all
/// the pairs. Nothing is kept for a pair.
pub(crate) struct ManyMeans(Vec<Option<Mean>>);

#[derive(Clone, Copy)]
struct Mean {
    value: f64,
    variance: f64,
    /// The square of the t that a difference must exceed.
    critical: f64,
}

impl ManyMeans {
    pub fn new(means: Vec<Option<Estimate>>) -> Self {
        let count = means.len();
        let level = ALPHA / (count * count.saturating_sub(1) / 2).max(1) as f64;
        let mean = |mean: Estimate| Mean {
            value: mean.value,
            variance: mean.error.powi(2),
            critical: critical_t(level, mean.freedom).powi(2),
        };
        Self(means.into_iter().map(|known| known.map(mean)).collect())
    }

    /// Whether the means in places `a` and `b` are shown to differ.
    pub fn differ(&self, a: usize, b: usize) -> bool {
        let (Some(a), Some(b)) = (&self.0[a], &self.0[b]) else {
            return false;
        };
        let gap = a.value - b.value;
        gap * gap > a.critical.max(b.critical) * (a.variance + b.variance)
    }
}
