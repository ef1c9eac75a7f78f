//! Samples in which few games are distinct.
//!
//! If neither side uses luck, only the start grid varies, and many starts lead to the same game. A
//! handful of results then come up again and again, and a sample may lack a rare one that is far
//! from the rest. Its spread says nothing of that result, so its interval would be too narrow.

use super::Moments;

/// With this many distinct games, a sample's own spread can be trusted however often they repeat.
pub(crate) const ENOUGH_DISTINCT: usize = 100;

impl Moments {
    /// If only few of the games are `distinct`, widens every interval and test as if one more game
    /// had been as far from the mean as 0 is. The mean and the deviation stay as they are.
    ///
    /// A result that `n` games all lack has a chance of up to about `3 / n`. This puts the ends of
    /// an interval at least `2 / n` of the mean away from it.
    pub(crate) fn with_distinct(mut self, distinct: usize) -> Self {
        let a_tenth_repeat = 10.0 * distinct as f64 <= 9.0 * self.count;
        if distinct < ENOUGH_DISTINCT && a_tenth_repeat {
            self.unseen = self.mean.powi(2);
        }
        self
    }

    /// For the differences between `a` and `b`: widens them by what widens each of the two.
    pub(crate) fn with_unseen_of(mut self, a: &Self, b: &Self) -> Self {
        self.unseen = a.unseen + b.unseen;
        self
    }

    /// Whether [`with_distinct`](Self::with_distinct) widened its intervals.
    pub(crate) fn has_few_distinct(&self) -> bool {
        self.unseen > 0.0
    }

    /// How far from the mean the game is that its intervals allow for, or 0.
    pub(crate) fn unseen_distance(&self) -> f64 {
        self.unseen.sqrt()
    }
}
