//! What a formation is, and how its walls are held in a bitboard.

use arena2048_game::rules::{Bitboard, Cell, Size};

/// Walls have this rank and the one below, like the squares of a chessboard, so that none merge.
pub(super) const WALL: u8 = 15;
pub(super) const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;
const DARK_SQUARES: u64 = 0x0101_1010_0101_1010;

/// `board` with a wall on each cell whose lowest bit is set in `cells`.
#[inline(always)]
pub(super) fn with_walls(board: Bitboard, cells: u64) -> Bitboard {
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
    /// The rank of the tile to make.
    pub target: u8,
    /// The table is asked only if no wall beside a free cell is below this rank.
    pub smallest_wall: u8,
    /// And only if no free tile is above this rank, which is below the target.
    pub largest_free: u8,
    /// For each cell, a digit: how bad a place it is for a large tile.
    pub remoteness: [&'static str; 4],
    /// About how many positions of each sum are solved, those with the least disorder first. The
    /// rest count as lost.
    pub room: u32,
    /// Lower chances than this are not kept.
    pub least_chance: f32,
    /// About what share of the positions is kept, for estimating the size on disk.
    pub share_kept: f64,
    /// The formation that follows this one, in which the target has become one more wall. If there
    /// is one, a success is worth the mean of 1 and the chance there, so that play leaves the small
    /// tiles in good order.
    pub sequel: Option<&'static Formation>,
}

impl Formation {
    /// The only share of 4s that is solved.
    pub const FOUR_CHANCE: f64 = 0.1;
    /// The free tiles may add up to this much more than the target before it is made.
    const LEFT_OVER: u32 = 56;

    pub(super) fn greatest_sum(&self) -> u32 {
        (1 << self.target) + Self::LEFT_OVER
    }

    pub(super) fn sign(&self, cell: Cell) -> u8 {
        self.plan[cell.row()].as_bytes()[cell.column()]
    }

    /// A board with the lowest bit set in each cell that the plan marks with `sign`.
    pub(super) fn cells_marked(&self, sign: u8) -> Bitboard {
        let cells = Size::CLASSIC.cells().filter(|&at| self.sign(at) == sign);
        cells.fold(Bitboard(0), |board, cell| board.with_rank(cell, 1))
    }
}
