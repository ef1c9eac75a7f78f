//! How a network is trained. The defaults are the best that were found.

use std::fmt;

use super::Tuples;

/// Longer tuples start out with this many cells, since a small table learns sooner.
const CELLS_AT_FIRST: usize = 5;

/// The settings of a training run. All but `method` are fixed when it starts.
#[derive(Clone, Debug, PartialEq)]
pub struct TrainingSettings {
    pub tuples: Tuples,
    pub seed: u64,
    /// The initial value of every grid. A high one makes the learner try grids that it has not
    /// seen.
    pub optimism: f64,
    /// The moves after which the tuples get all their cells.
    pub grow_after: u64,
    /// Whether it learns the game against the worst tiles, and not against random ones.
    pub has_adversary: bool,
    pub method: LearningMethod,
}

/// The settings that may change whenever training is resumed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LearningMethod {
    /// The share of an error that one update removes, at most.
    pub rate: f64,
    /// Whether a weight learns more slowly as its errors come to cancel out.
    pub coherence: bool,
    /// The lambda of TD(lambda): how much a target depends on later results rather than on the next
    /// estimate.
    pub lambda: f64,
    /// How far through a lost game to restart it from, as a share of its moves; 0 is never.
    pub restart: f64,
}

impl TrainingSettings {
    pub fn new(tuples: Tuples) -> Self {
        Self {
            tuples,
            seed: 1,
            optimism: 0.0,
            grow_after: 20_000_000,
            has_adversary: false,
            method: LearningMethod {
                rate: 1.0,
                coherence: true,
                lambda: 0.5,
                restart: 0.0,
            },
        }
    }

    /// The tuples in use after `moves` moves.
    pub(super) fn tuples_after(&self, moves: u64) -> Tuples {
        if moves < self.grow_after {
            self.tuples.shortened(CELLS_AT_FIRST)
        } else {
            self.tuples.clone()
        }
    }
}

/// Writes the flags of `train`.
impl fmt::Display for LearningMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--rate {} --coherence {}", self.rate, self.coherence)?;
        write!(f, " --lambda {} --restart {}", self.lambda, self.restart)
    }
}
