//! A place in the standings, as closely as the games can tell it.

use std::fmt;

/// Above this many Players or Computers in one table, they are ranked by their means alone. Testing
/// every pair on its games would take long, and give more rows than anyone reads.
pub(super) const MOST_FOR_ALL_PAIRS: usize = 300;

/// Every two places among `count`, the earlier first.
pub(super) fn all_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// The best and the worst place that an entrant may hold. They differ if it is tied with others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    pub best: usize,
    pub worst: usize,
}

impl Rank {
    /// The ranks of `count` entrants, from each pair in which the first is shown to be the better.
    pub(crate) fn of(count: usize, shown: impl Iterator<Item = (usize, usize)>) -> Vec<Self> {
        let mut ranks = vec![
            Self {
                best: 1,
                worst: count
            };
            count
        ];
        shown.for_each(|(better, worse)| {
            ranks[better].worst -= 1;
            ranks[worse].best += 1;
        });
        ranks
    }

    pub fn is_tied(self) -> bool {
        self.best < self.worst
    }
}

/// `1`, or `2-4`.
impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_tied() {
            write!(f, "{}-{}", self.best, self.worst)
        } else {
            write!(f, "{}", self.best)
        }
    }
}
