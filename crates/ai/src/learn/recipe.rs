//! How a network is trained. The defaults are the best that were found.

use std::fmt;

use super::Tuples;

/// Longer tuples start out with this many cells, since a small table learns sooner.
const CELLS_AT_FIRST: usize = 5;

/// What is settled when training starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub tuples: Tuples,
    pub seed: u64,
    /// What every grid is thought to be worth at first, so that untried ones get tried.
    pub optimism: f64,
    /// The moves after which the tuples get all their cells.
    pub grow_after: u64,
    pub method: Method,
}

/// What may change whenever training is resumed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    /// The share of an error that one update removes, at most.
    pub rate: f64,
    /// Whether a weight learns more slowly as its errors come to cancel out.
    pub coherence: bool,
    /// How far a target rests on what followed, and not on the next estimate.
    pub lambda: f64,
    /// How far through a lost game to take it up again; 0 is never.
    pub restart: f64,
}

impl Recipe {
    pub fn new(tuples: Tuples) -> Self {
        Self {
            tuples,
            seed: 1,
            optimism: 0.0,
            grow_after: 20_000_000,
            method: Method {
                rate: 1.0,
                coherence: true,
                lambda: 0.5,
                restart: 0.0,
            },
        }
    }

    /// The tuples in use after so many moves.
    pub(super) fn tuples_after(&self, moves: u64) -> Tuples {
        if moves < self.grow_after {
            self.tuples.shortened(CELLS_AT_FIRST)
        } else {
            self.tuples.clone()
        }
    }
}

/// Writes the flags of `train`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--rate {} --coherence {}", self.rate, self.coherence)?;
        write!(f, " --lambda {} --restart {}", self.lambda, self.restart)
    }
}
