//! The shape of a board.
#![warn(missing_docs)]

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use super::Cell;

/// Rows and columns of a board, each from 2 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Its spare value saves a grid a word.
    rows: NonZeroU8,
    columns: u8,
}

/// A size that no board can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a size like 4 or 3x4 (rows x columns, 2 to 8 each), found {0}")]
pub struct SizeError(String);

impl Size {
    /// The 4x4 board of the original game.
    pub const CLASSIC: Self = Self {
        rows: NonZeroU8::new(4).unwrap(),
        columns: 4,
    };

    #[doc(hidden)]
    pub const LONGEST_SIDE: usize = 8;

    /// Checks that both sides are from 2 to 8.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        let sides = 2..=Self::LONGEST_SIDE;
        if sides.contains(&rows) && sides.contains(&columns) {
            Ok(Self {
                rows: NonZeroU8::new(rows as u8).expect("it is in range"),
                columns: columns as u8,
            })
        } else {
            Err(SizeError(format!("{rows}x{columns}")))
        }
    }

    /// How many rows there are.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows.get() as usize
    }

    /// How many columns there are.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// How many cells there are.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows() * self.columns()
    }

    /// Whether `cell` lies on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.column() < self.columns()
    }

    /// Every cell, row by row from the top.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows())
            .flat_map(move |row| (0..self.columns()).map(move |column| Cell::new(row, column)))
    }
}

/// Writes `3x4`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// Reads `3x4`, or `4` for a square.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => Err(SizeError(format!("{text:?}"))),
        }
    }
}
