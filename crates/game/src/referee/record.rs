//! The result of a finished game.
#![warn(missing_docs)]

use std::time::Duration;

use super::outcome::Outcome;
use crate::random::Deal;
use crate::rules::{Grid, Tile};

/// The result of one game: a row of `games.csv`, without the names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    #[doc(hidden)]
    pub deal: Deal,
    #[doc(hidden)]
    pub score: u64,
    #[doc(hidden)]
    pub moves: u64,
    #[doc(hidden)]
    pub won: bool,
    #[doc(hidden)]
    pub outcome: Outcome,
    #[doc(hidden)]
    pub final_grid: Grid,
    #[doc(hidden)]
    pub timing: Timing,
    #[doc(hidden)]
    pub detail: String,
}

/// The time that both sides were charged, the turn that forfeited included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Timing {
    pub player: Duration,
    pub longest_turn: Duration,
    pub computer: Duration,
    pub short_turns: u64,
}

impl GameRecord {
    /// The deal that was played.
    pub fn deal(&self) -> Deal {
        self.deal
    }

    /// The final score. A Player that forfeits keeps the score it had.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The largest tile of the final grid.
    pub fn max_tile(&self) -> Tile {
        // Every game starts with a tile.
        self.final_grid.max_tile().unwrap_or(Tile::TWO)
    }

    /// The slides that were made.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Whether the winning tile was reached, however the game then ended.
    pub fn won(&self) -> bool {
        self.won
    }

    /// How the game ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The grid at the end.
    pub fn final_grid(&self) -> Grid {
        self.final_grid
    }

    /// The time of all the Player's turns together.
    pub fn player_time(&self) -> Duration {
        self.timing.player
    }

    /// The time of the Player's longest turn.
    pub fn max_turn_time(&self) -> Duration {
        self.timing.longest_turn
    }

    /// The time of all the Computer's placements together.
    pub fn computer_time(&self) -> Duration {
        self.timing.computer
    }

    /// How often the clock cut short a search of fixed depth, on either side.
    pub fn short_turns(&self) -> u64 {
        self.timing.short_turns
    }

    /// After a forfeit, what happened and on which turn. Otherwise usually empty.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}
