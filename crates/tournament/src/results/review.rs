//! The costliest moves of a game, as `review` finds them. `rows/reviews.rs` saves and loads them.

use arena2048_game::rules::{Direction, Grid};

/// A judge's review of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub judge: String,
    pub is_exact: bool,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    pub turn: u64,
    /// Before the move.
    pub grid: Grid,
    pub played: Direction,
    pub better: Direction,
    /// On the judge's scale. `None` if either move has no finite value.
    pub loss: Option<f64>,
    /// How much it raised the chance of defeat within the judge's search.
    pub added_risk: f64,
}

impl Review {
    pub fn basis(&self) -> &'static str {
        if self.is_exact { "exact" } else { "estimated" }
    }
}
