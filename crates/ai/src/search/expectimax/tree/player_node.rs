//! A node of an expectimax tree at which the Player chooses.

use arena2048_game::rules::{Direction, Directions};

use crate::search::expectimax::node_value::NodeValue;

/// A board with the Player to move, as far as it has been searched.
#[derive(Clone, Copy)]
pub(super) struct PlayerNode<W> {
    pub best: W,
    /// The slides to follow that the table knew nothing of.
    pub unknown: Directions,
    /// The slides that looked too poor to follow, and how the best of them looked.
    pub reserves: Directions,
    pub best_reserve: f64,
}

impl<W: NodeValue> PlayerNode<W> {
    #[inline(always)]
    pub fn settled(best: W) -> Self {
        Self {
            best,
            unknown: Directions::default(),
            reserves: Directions::default(),
            best_reserve: f64::NEG_INFINITY,
        }
    }

    /// Whether what was followed has turned out worse than a reserve looked.
    #[inline(always)]
    pub fn needs_reserves(&self) -> bool {
        !self.reserves.is_empty() & W::safe(self.best_reserve).beats(self.best)
    }

    #[inline(always)]
    pub fn next_slide(&mut self) -> Option<Direction> {
        if self.unknown.is_empty() && self.needs_reserves() {
            self.unknown = std::mem::take(&mut self.reserves);
        }
        self.unknown.next()
    }
}
