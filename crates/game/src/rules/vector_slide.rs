//! Slides a `ByteBoard` with all of its 64 cells in vector registers.
//!
//! Every slide is one to the left, between two turns of the board. It closes the gaps, merges, and
//! closes the gaps again. A set of cells is a `u64` with bit `8 * row + column`.
#![allow(unsafe_code)]

mod avx2;
mod avx512;

use super::vector_path::Instructions;
use super::{ByteBoard, Direction, Size, VectorPath};

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// See [`ByteBoard::words`].
type Rows = [u64; 8];

/// Eight rows of eight ranks. Only `load` is unsafe: to hold a value shows that the CPU has its
/// instructions.
trait VectorBoard: Copy {
    /// # Safety
    ///
    /// The CPU must have the instructions of this type's [`VectorPath`].
    unsafe fn load(rows: [u64; 8]) -> Self;

    fn rows(self) -> [u64; 8];

    fn transposed(self) -> Self;

    /// Reverses the first `length` cells of each row.
    fn mirrored(self, length: usize) -> Self;

    fn tiles(self) -> u64;

    /// The cells that hold the same as the cell on their right.
    fn same_as_next(self) -> u64;

    /// Drops all but the cells in `kept`, and moves those to the left of their rows.
    fn packed(self, kept: u64) -> Self;

    /// Doubles the tiles on `cells`.
    fn doubled(self, cells: u64) -> Self;
}

/// [`ByteBoard::slide`] for each of `directions`, or `None` on the portable path.
#[inline(always)]
pub(super) fn slides<const N: usize>(
    path: VectorPath,
    board: &ByteBoard,
    directions: [Direction; N],
) -> Option<[(Rows, u64); N]> {
    let (rows, size) = (board.words(), board.size());
    match path.instructions() {
        Instructions::Portable => None,
        Instructions::Avx2 => Some(path.run(
            #[inline(always)]
            // SAFETY: the path is this type's, and the CPU has every `VectorPath`.
            || slide_each(unsafe { avx2::Halves::load(rows) }, size, directions),
        )),
        Instructions::Avx512 => Some(path.run(
            #[inline(always)]
            // SAFETY: as above.
            || slide_each(unsafe { avx512::Whole::load(rows) }, size, directions),
        )),
    }
}

#[inline(always)]
fn slide_each<const N: usize>(
    board: impl VectorBoard,
    size: Size,
    directions: [Direction; N],
) -> [(Rows, u64); N] {
    let mut slides = [([0; 8], 0); N];
    for (slide, direction) in slides.iter_mut().zip(directions) {
        let (mut board, mut length) = (board, size.columns());
        if direction.is_vertical() {
            (board, length) = (board.transposed(), size.rows());
        }
        if !direction.is_toward_start() {
            board = board.mirrored(length);
        }
        let (mut board, points) = slide_left(board);
        if !direction.is_toward_start() {
            board = board.mirrored(length);
        }
        if direction.is_vertical() {
            board = board.transposed();
        }
        *slide = (board.rows(), points);
    }
    slides
}

#[inline(always)]
fn slide_left<W: VectorBoard>(board: W) -> (W, u64) {
    let board = board.packed(board.tiles());
    let tiles = board.tiles();
    let pairs = board.same_as_next() & tiles & !LAST_COLUMN;
    // In a run of equal tiles the first pair merges, and then every other one.
    let mut merging = pairs & !(pairs << 1);
    for _ in 1..Size::LONGEST_SIDE / 2 {
        merging |= merging << 2 & pairs << 1 & pairs;
    }

    let (rows, mut points, mut uncounted) = (board.rows(), 0, merging);
    while uncounted != 0 {
        let cell = uncounted.trailing_zeros() as usize;
        points += 2 << rows[cell / 8].to_le_bytes()[cell % 8];
        uncounted &= uncounted - 1;
    }
    let after = board.doubled(merging).packed(tiles & !(merging << 1));
    (after, points)
}

/// For each `length`, the byte shuffle that reverses the first `length` cells of two rows.
const MIRRORS: [[u8; 16]; 9] = {
    let mut mirrors = [[0; 16]; 9];
    let mut index = 0;
    while index < 9 * 16 {
        let (length, cell) = (index / 16, index % 16);
        mirrors[length][cell] = if cell % 8 < length {
            cell / 8 * 8 + length - 1 - cell % 8
        } else {
            cell
        } as u8;
        index += 1;
    }
    mirrors
};
