//! Slides a `ByteBoard` with all of its 64 cells in vector registers.
//!
//! Every slide is one to the left, between two turns of the board. It closes the gaps, merges, and
//! closes the gaps again. A set of cells is a `u64` with bit `8 * row + column`.
#![allow(unsafe_code)]

mod avx2;
mod avx512;
mod vector_board;

use vector_board::{FIRST_COLUMN, VectorBoard};

use super::vector_path::Instructions;
use super::{Direction, Size, VectorPath};

const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// See `ByteBoard::words`.
type Rows = [u64; 8];

/// `ByteBoard::slide` for each of `directions`, or `None` on the portable path.
#[inline(always)]
pub(super) fn slides<const N: usize>(
    path: VectorPath,
    rows: Rows,
    size: Size,
    directions: [Direction; N],
) -> Option<[(Rows, u64); N]> {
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
