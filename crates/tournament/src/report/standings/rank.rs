//! A place in the standings, as closely as the games can tell it.

use std::fmt;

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
        for (better, worse) in shown {
            ranks[better].worst -= 1;
            ranks[worse].best += 1;
        }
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
