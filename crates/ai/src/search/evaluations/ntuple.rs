//! A learnt network as an evaluation.

use arena2048_game::rules::Grid;

use crate::learn::Network;
use crate::search::Evaluation;

/// A grid is worth the sum of the tiles that the game is expected to end with.
impl Evaluation for Network {
    #[inline]
    fn evaluate(&self, grid: &Grid) -> f64 {
        self.final_sum(grid)
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        Some(grid.sum() as f64)
    }
}
