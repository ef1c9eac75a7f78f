//! Places on the board, and sets of them.
#![warn(missing_docs)]

use std::fmt;

use super::bits::without_lowest;

/// A place on the board. Rows count from the top and columns from the left, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell at `row` and `column`, which need not lie on any board.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Its row, 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.row
    }

    /// Its column, 0 on the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.column
    }
}

/// Writes `r0c3`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

/// A set of cells, which iterates row by row from the top.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(u64);

impl Cells {
    /// Takes bit `8 * row + column` for each cell.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    #[doc(hidden)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The set with `cell`, which is on a board.
    #[doc(hidden)]
    pub const fn with(self, cell: Cell) -> Self {
        Self(self.0 | 1 << (8 * cell.row() + cell.column()))
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < 8 && cell.column < 8 && self.0 >> (8 * cell.row + cell.column) & 1 == 1
    }

    /// Whether the set holds no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.0 == 0 {
            return None;
        }
        let bit = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(Cell::new(bit / 8, bit % 8))
    }

    /// With no loop, whose end a CPU could not foresee: this is how a cell is drawn.
    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Cell> {
        self.0 = without_lowest(self.0, skipped);
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Cells {}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
