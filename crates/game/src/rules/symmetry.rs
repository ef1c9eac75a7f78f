//! The turns and reflections of a board.

use super::Size;

/// A board that is not square has only four, and each counts twice.
pub const SYMMETRIES: usize = 8;

/// Where each of the board's symmetries takes `cell`. Cells are numbered row by row from 0.
pub fn images(cell: usize, size: Size) -> [usize; SYMMETRIES] {
    let (rows, columns) = (size.rows(), size.columns());
    std::array::from_fn(|symmetry| {
        let (row, column) = (cell / columns, cell % columns);
        let row = [row, rows - 1 - row][symmetry & 1];
        let column = [column, columns - 1 - column][symmetry >> 1 & 1];
        if symmetry >= 4 && rows == columns {
            column * columns + row
        } else {
            row * columns + column
        }
    })
}
