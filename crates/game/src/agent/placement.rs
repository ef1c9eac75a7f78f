//! A Computer's reply.
#![warn(missing_docs)]

use crate::rules::{Cell, Tile};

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

    /// Also names the value, 2 or 4. The referee ignores it unless
    /// [`Turn::picks_value`](super::Turn::picks_value).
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
