//! The eight ways to turn and mirror the board.

use arena2048_game::rules::{Cell, Direction};

/// The mirrors come first, and then the swap of rows for columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    upside_down: bool,
    mirrored: bool,
    transposed: bool,
}

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            upside_down: bits & 1 != 0,
            mirrored: bits & 2 != 0,
            transposed: bits & 4 != 0,
        })
    }

    /// The cell whose tile ends up on `cell`.
    pub fn source(self, cell: Cell) -> Cell {
        let (row, column) = if self.transposed {
            (cell.column(), cell.row())
        } else {
            (cell.row(), cell.column())
        };
        let flipped = |along: usize, is_flipped| if is_flipped { 3 - along } else { along };
        Cell::new(
            flipped(row, self.upside_down),
            flipped(column, self.mirrored),
        )
    }

    /// What `direction` becomes.
    pub fn direction(self, direction: Direction) -> Direction {
        let is_flipped = if direction.is_vertical() {
            self.upside_down
        } else {
            self.mirrored
        };
        let is_vertical = direction.is_vertical() != self.transposed;
        match (is_vertical, direction.is_toward_start() != is_flipped) {
            (true, true) => Direction::Up,
            (true, false) => Direction::Down,
            (false, true) => Direction::Left,
            (false, false) => Direction::Right,
        }
    }
}
