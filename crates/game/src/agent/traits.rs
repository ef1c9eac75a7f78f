//! The two traits of an AI: [`Player`] and [`Computer`].
#![warn(missing_docs)]

use super::analysis::Analysis;
use super::placement::Placement;
use super::turn::Turn;
use crate::rules::Direction;

/// An AI that slides. Each game gets a new one, so it may remember what it likes within a game.
///
/// ```
/// use arena2048::prelude::*;
///
/// struct Dice;
///
/// impl Player for Dice {
///     fn choose_move(&mut self, turn: &mut Turn) -> Direction {
///         let legal = turn.legal_moves();
///         turn.rng().pick(legal).unwrap()
///     }
/// }
/// # let scenario = arena2048::agent::Scenario::new("2,4/0,0".parse().unwrap());
/// # assert_eq!(scenario.ask(|turn| Dice.choose_move(turn)), Direction::Down);
/// ```
pub trait Player: Send {
    /// Picks one of [`Turn::legal_moves`], of which there is always at least one.
    fn choose_move(&mut self, turn: &mut Turn) -> Direction;

    /// Gives every legal move a value, for `suggest` and hints, which call it in place of
    /// [`choose_move`](Self::choose_move). With `None`, the default, they just name the move.
    fn rate_moves(&mut self, _turn: &mut Turn) -> Option<Analysis> {
        None
    }
}

/// An AI that places tiles. Each game gets a new one.
///
/// ```
/// use arena2048::prelude::*;
///
/// struct Fours;
///
/// impl Computer for Fours {
///     fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
///         let cell = turn.grid().empty_cells().last().unwrap();
///         Placement::at(cell).with_tile(Tile::FOUR)
///     }
/// }
/// # let scenario = arena2048::agent::Scenario::new("2,4/0,0".parse().unwrap());
/// # assert_eq!(scenario.ask(|turn| Fours.choose_placement(turn)).cell(), Cell::new(1, 1));
/// ```
pub trait Computer: Send {
    /// Picks one of the grid's empty cells, of which there is always at least one.
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement;
}

impl<P: Player + ?Sized> Player for Box<P> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        (**self).choose_move(turn)
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        (**self).rate_moves(turn)
    }
}

impl<C: Computer + ?Sized> Computer for Box<C> {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        (**self).choose_placement(turn)
    }
}
