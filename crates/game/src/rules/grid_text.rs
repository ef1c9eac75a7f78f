//! A grid as text: rows from the top, like `2,0/0,4`.
#![warn(missing_docs)]

use std::fmt;
use std::str::FromStr;

use super::{Cell, Grid, Size, SizeError, Tile};

/// Text that is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// A cell holds something other than 0 or a tile.
    #[error(
        "expected 0 or a power of two from 2 to 2^48 in row {}, column {}, found {found:?}",
        cell.row(),
        cell.column()
    )]
    #[non_exhaustive]
    NotATile {
        /// Where it stands.
        cell: Cell,
        /// What it says.
        found: String,
    },
    /// The rows differ in length.
    #[error("expected {expected} cells in row {row}, as in row 0, found {found}")]
    #[non_exhaustive]
    Ragged {
        /// The first row that differs.
        row: usize,
        /// The length of row 0.
        expected: usize,
        /// The length of this row.
        found: usize,
    },
    /// There are too few or too many rows or columns.
    #[error("a grid has commas between cells and slashes between rows, like 2,0/0,4: {0}")]
    Size(#[from] SizeError),
}

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        let rows: Vec<Vec<&str>> = text
            .split('/')
            .map(|row| row.split(',').map(str::trim).collect())
            .collect();
        let expected = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != expected) {
            let found = rows[row].len();
            return Err(ParseGridError::Ragged {
                row,
                expected,
                found,
            });
        }

        let mut grid = Self::empty(Size::new(rows.len(), expected)?);
        for cell in grid.size().cells() {
            if let Some(tile) = read_cell(cell, rows[cell.row()][cell.column()])? {
                grid.set(cell, tile);
            }
        }
        Ok(grid)
    }
}

/// `None` for 0.
pub(super) fn read_cell(cell: Cell, word: &str) -> Result<Option<Tile>, ParseGridError> {
    match word.parse().map(|value| (value, Tile::new(value))) {
        Ok((0, tile) | (_, tile @ Some(_))) => Ok(tile),
        _ => {
            let found = word.to_owned();
            Err(ParseGridError::NotATile { cell, found })
        }
    }
}

const MOST_DIGITS: usize = 19;

/// By rank, the digits of a cell and how many there are.
static DIGITS: [([u8; MOST_DIGITS], usize); 64] = {
    let (mut all, mut rank) = ([([b'0'; MOST_DIGITS], 1); 64], 1);
    while rank < 64 {
        let mut value = 1_u64 << rank;
        let mut place = value.ilog10() as usize + 1;
        all[rank].1 = place;
        while place > 0 {
            place -= 1;
            all[rank].0[place] = b'0' + (value % 10) as u8;
            value /= 10;
        }
        rank += 1;
    }
    all
};

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Every turn of a bot and every row of results has a grid, so it is written a row at once.
        let size = self.size();
        for row in 0..size.rows() {
            let (mut text, mut length) = ([0; Size::LONGEST_SIDE * (MOST_DIGITS + 1)], 0);
            for column in 0..size.columns() {
                let rank = self.get(Cell::new(row, column)).map_or(0, Tile::rank);
                let (digits, count) = &DIGITS[usize::from(rank)];
                text[length] = if column == 0 { b'/' } else { b',' };
                text[length + 1..][..MOST_DIGITS].copy_from_slice(digits);
                length += 1 + count;
            }
            let text = &text[usize::from(row == 0)..length];
            f.write_str(str::from_utf8(text).expect("it is ASCII"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
