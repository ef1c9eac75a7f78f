//! Two Players compared on their games against one Computer.

use super::score_difference::ScoreDifference;
use crate::stats::{self, ALPHA};

/// Two Players of a leaderboard, by their places on it. `a` has the higher mean.
#[derive(Clone, Debug)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    pub difference: ScoreDifference,
    pub p_adjusted: Option<f64>,
    /// For a tied pair, how many games each would likely separate them, if the gap seen is real.
    pub games_needed: Option<u64>,
}

impl Pair {
    /// It has no verdict before [`adjust`](Self::adjust).
    pub(super) fn new(a: usize, b: usize, difference: ScoreDifference) -> Self {
        Self {
            a,
            b,
            difference,
            p_adjusted: None,
            games_needed: None,
        }
    }

    /// Finds that of places `a` and `b` among `pairs`, which are in order.
    pub(crate) fn find(pairs: &[Self], a: usize, b: usize) -> Option<&Self> {
        let found = pairs.binary_search_by_key(&(a, b), |pair| (pair.a, pair.b));
        found.ok().map(|index| &pairs[index])
    }

    /// The better and the worse, if the games show which is which.
    pub fn verdict(&self) -> Option<(usize, usize)> {
        let is_ahead = self.difference.mean? > 0.0;
        (self.p_adjusted? < ALPHA).then_some(if is_ahead {
            (self.a, self.b)
        } else {
            (self.b, self.a)
        })
    }

    /// Adjusts the p-values of one leaderboard for multiple testing, and fills in `games_needed`.
    pub(crate) fn adjust(pairs: &mut [Self]) {
        let p_values: Vec<_> = pairs.iter().map(|pair| pair.difference.p_value).collect();
        for (pair, adjusted) in pairs.iter_mut().zip(stats::holm(&p_values)) {
            pair.p_adjusted = adjusted;
        }
        let mut tied: Vec<_> = pairs
            .iter_mut()
            .filter(|pair| pair.verdict().is_none())
            .collect();
        // Holm's method tests the next pair at this level.
        let level = ALPHA / tied.len() as f64;
        for pair in &mut tied {
            pair.games_needed = pair.difference.games_to_separate(level);
        }
    }
}
