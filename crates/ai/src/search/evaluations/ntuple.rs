//! A learnt network as an evaluation.

use std::any::Any;

use arena2048_game::rules::Grid;

use crate::learn::Network;
use crate::search::evaluation::{Evaluation, Search};

/// A grid is worth the sum of the tiles that the game is expected to end with.
impl Evaluation for Network {
    #[inline]
    fn evaluate(&self, grid: &Grid) -> f64 {
        self.final_sum(grid)
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        Some(grid.total_of_tiles() as f64)
    }

    fn as_built_in(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn dispatch_search<S: Search>(&self, search: S) -> S::Found {
        search.with_built_in(self)
    }
}
