//! All that the author of an AI must know: [`Player`], [`Computer`] and [`Turn`].

mod analysis;
mod by_role;
mod scenario;
mod turn;

use std::fmt;

pub use analysis::Analysis;
pub use by_role::ByRole;
pub use scenario::Scenario;
pub use turn::{Question, Turn};

use crate::rules::{Cell, Direction, Tile};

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

/// Where a Computer wants the next tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    cell: Cell,
    /// The tile's rank, or 0. A byte here would stall the CPU each time that a placement is copied.
    rank: usize,
}

impl Placement {
    /// A tile on `cell`, whose value the referee draws.
    pub const fn at(cell: Cell) -> Self {
        Self { cell, rank: 0 }
    }

    /// Also names the value, 2 or 4. The referee ignores it unless [`Turn::picks_value`].
    #[must_use]
    pub const fn with_tile(self, tile: Tile) -> Self {
        let rank = tile.rank() as usize;
        Self { rank, ..self }
    }

    /// The cell.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// The value, if one is named.
    pub const fn tile(self) -> Option<Tile> {
        Tile::from_rank(self.rank as u8)
    }
}

/// The two sides of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    /// Slides.
    Player,
    /// Places tiles.
    Computer,
}

impl Role {
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::Player, Self::Computer];

    /// The lower-case word that files use.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Computer => "computer",
        }
    }

    /// The key under which a config lists this side.
    #[doc(hidden)]
    pub const fn key(self) -> &'static str {
        match self {
            Self::Player => "players",
            Self::Computer => "computers",
        }
    }
}

/// Writes `Player` or `Computer`, as prose has them.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
