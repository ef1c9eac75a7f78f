//! Endgames of the 4x4 board, solved.
//!
//! Late in a game the largest tiles sit still in a corner, and all that matters is whether the
//! cells left over can make one more. Those tiles are then just *walls*, whatever their values, so
//! one table serves every game that has them in that [`Formation`].

mod chances;
mod endgame;
mod puzzle;
mod rows;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;

use arena2048_game::rules::{Bitboard, Cell, Size};
pub use endgame::Endgame;

/// Walls have this rank and the one below, like the squares of a chessboard, so that none merge.
const WALL: u8 = 15;
const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;
const DARK_SQUARES: u64 = 0x0101_1010_0101_1010;

/// `board` with a wall on each of `cells`, which has the lowest bit of each set.
#[inline(always)]
fn with_walls(board: Bitboard, cells: u64) -> Bitboard {
    Bitboard((board.0 | (cells * u64::from(WALL))) ^ cells & DARK_SQUARES)
}

/// A puzzle: without moving a wall, make the target tile on a goal cell. One tile follows each
/// slide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formation {
    pub name: &'static str,
    /// The cells, row by row: `#` is a wall, `*` a goal and `.` any other. Walls are in the top two
    /// rows.
    pub plan: [&'static str; 4],
    /// The rank of the tile to make. Every wall is at least that.
    pub target: u8,
    /// For each cell, a digit: how bad a place it is for a large tile.
    pub remoteness: [&'static str; 4],
    /// About how many positions of each sum are solved, the tidiest first. The rest count as lost.
    pub room: u32,
    /// Sums of the free tiles below this are left out.
    pub least_sum: u32,
    /// Lower chances than this are not kept.
    pub least_chance: f32,
    /// About how many of the positions that leaves, for the estimate of disk.
    pub share_kept: f64,
    /// The formation in which the target is one more wall. Half of a success is then its chance
    /// there, so that the small tiles are left in good order.
    pub sequel: Option<&'static Formation>,
}

impl Formation {
    /// The only share of 4s that is solved.
    pub const FOUR_CHANCE: f64 = 0.1;
    /// The free tiles may come to this much beyond the target before it is made.
    const LEFT_OVER: u32 = 56;

    fn greatest_sum(&self) -> u32 {
        (1 << self.target) + Self::LEFT_OVER
    }

    /// A board with the lowest bit set in each cell that the plan marks with `sign`.
    fn cells_marked(&self, sign: u8) -> Bitboard {
        let marked = |cell: &Cell| self.plan[cell.row()].as_bytes()[cell.column()] == sign;
        let cells = Size::CLASSIC.cells().filter(marked);
        cells.fold(Bitboard(0), |board, cell| board.with_rank(cell, 1))
    }
}
