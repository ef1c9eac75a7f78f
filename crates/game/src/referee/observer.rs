//! Following a game move by move.
#![warn(missing_docs)]

use std::time::Duration;

use super::game::Game;
use super::outcome::Outcome;
use crate::rules::{Cell, Direction, Tile};

/// Follows a game. Its time is charged to neither side. Any closure of the same shape is one.
pub trait Observer {
    /// Called after each event, with the game as the event left it.
    fn observe(&mut self, event: Event, game: &Game);
}

impl<F: FnMut(Event, &Game)> Observer for F {
    fn observe(&mut self, event: Event, game: &Game) {
        self(event, game);
    }
}

/// A step of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The start grid is set.
    Started,
    /// The Player slid.
    #[non_exhaustive]
    Slid {
        /// Which way.
        direction: Direction,
        /// What the slide scored.
        points: u64,
        /// How long the Player took.
        time: Duration,
    },
    /// The Computer placed a tile.
    #[non_exhaustive]
    Placed {
        /// Where.
        cell: Cell,
        /// Its value.
        tile: Tile,
    },
    /// The game is over.
    Ended(Outcome),
}
