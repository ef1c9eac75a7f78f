//! The 4x4 board in one word, which slides by table look-up.

use super::lines::slides_of;
use super::{Cell, Cells, Direction, Directions};

/// The lowest bit of each cell that has a neighbour below it, and of each with one to its right.
const NOT_LAST_ROW: u64 = 0x0000_1111_1111_1111;
const NOT_LAST_COLUMN: u64 = 0x0111_0111_0111_0111;

/// Sixteen ranks, each a nibble at bit `16 * row + 4 * column`. No tile is above 32768, and a
/// slide that merges two of those leaves the wrong tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    #[inline(always)]
    pub fn rank(self, cell: Cell) -> u8 {
        (self.0 >> shift_of(cell) & 0xF) as u8
    }

    #[inline(always)]
    pub fn with_rank(self, cell: Cell, rank: u8) -> Self {
        let shift = shift_of(cell);
        Self(self.0 & !(0xF << shift) | u64::from(rank & 0xF) << shift)
    }

    #[inline(always)]
    pub(super) fn ranks(self) -> impl Iterator<Item = u8> {
        (0..16).map(move |index| (self.0 >> (4 * index) & 0xF) as u8)
    }

    #[inline(always)]
    pub fn rows(self) -> [u16; 4] {
        let row = |row: u32| (self.0 >> (16 * row)) as u16;
        [row(0), row(1), row(2), row(3)]
    }

    /// Swaps rows for columns: first within each 2x2 block, then the two blocks off the diagonal.
    #[inline(always)]
    pub fn transposed(self) -> Self {
        let swap = |word: u64, mask: u64, distance: u32| {
            let differing = (word ^ word >> distance) & mask;
            word ^ differing ^ differing << distance
        };
        let blocks_turned = swap(self.0, 0x0000_F0F0_0000_F0F0, 12);
        Self(swap(blocks_turned, 0x0000_0000_FF00_FF00, 24))
    }

    /// The lowest bit of each empty cell.
    #[inline(always)]
    pub fn empty_bits(self) -> u64 {
        zeros(self.0)
    }

    #[inline(always)]
    pub fn empty_cells(self) -> Cells {
        // One bit a nibble, gathered into four bits a row, and then into a byte a row.
        let mut empty = zeros(self.0);
        empty = (empty | empty >> 3 | empty >> 6 | empty >> 9) & 0x000F_000F_000F_000F;
        empty = (empty | empty >> 8) & 0x0000_0F0F_0000_0F0F;
        Cells::from_bits((empty | empty >> 16) & 0x0F0F_0F0F)
    }

    #[inline(always)]
    pub fn is_full(self) -> bool {
        zeros(self.0) == 0
    }

    /// Whether it is full, with no equal neighbours.
    #[inline(always)]
    pub fn is_dead(self) -> bool {
        let pairs = |step: u32, has_next: u64| zeros(self.0 ^ self.0 >> step) & has_next;
        zeros(self.0) | pairs(16, NOT_LAST_ROW) | pairs(4, NOT_LAST_COLUMN) == 0
    }

    /// A slide is legal if some tile has an empty cell or its equal just ahead of it.
    #[inline(always)]
    pub fn legal_moves(self) -> Directions {
        let empty = zeros(self.0);
        let both_ways = |step: u32, has_next: u64| {
            let merging = zeros(self.0 ^ self.0 >> step) & !empty;
            let toward_start = merging | empty & !(empty >> step);
            let toward_end = merging | !empty & empty >> step;
            (toward_start & has_next != 0, toward_end & has_next != 0)
        };
        let (up, down) = both_ways(16, NOT_LAST_ROW);
        let (left, right) = both_ways(4, NOT_LAST_COLUMN);
        Directions::from_flags([up, down, left, right])
    }

    /// The board after the slide, and the points that it scores.
    #[inline(always)]
    pub fn slide(self, direction: Direction) -> (Self, u64) {
        // Both cases are worked out and one is picked: a branch here is as hard to foresee as a move.
        let turned = |board: Self| {
            std::hint::select_unpredictable(direction.is_vertical(), board.transposed(), board)
        };
        let (start, end, points) = turned(self).slide_rows();
        let slid = std::hint::select_unpredictable(direction.is_toward_start(), start, end);
        (turned(slid), points)
    }

    /// [`slide`](Self::slide) for each of [`Direction::ALL`], with half the look-ups.
    #[inline(always)]
    pub fn slides(self) -> [(Self, u64); 4] {
        let (up, down, vertical) = self.transposed().slide_rows();
        let (left, right, horizontal) = self.slide_rows();
        [
            (up.transposed(), vertical),
            (down.transposed(), vertical),
            (left, horizontal),
            (right, horizontal),
        ]
    }

    /// The board slid to the left and to the right, and the points of either slide.
    #[inline(always)]
    pub fn slide_rows(self) -> (Self, Self, u64) {
        let (mut start, mut end, mut points) = (0, 0, 0);
        for (index, row) in self.rows().into_iter().enumerate() {
            let slides = slides_of(row);
            start |= u64::from(slides.toward_start) << (16 * index);
            end |= u64::from(slides.toward_end) << (16 * index);
            points += u64::from(slides.points);
        }
        (Self(start), Self(end), points)
    }
}

/// The lowest bit of each nibble that is 0.
#[inline(always)]
fn zeros(nibbles: u64) -> u64 {
    let folded = nibbles | nibbles >> 2;
    !(folded | folded >> 1) & 0x1111_1111_1111_1111
}

#[inline(always)]
fn shift_of(cell: Cell) -> usize {
    16 * cell.row() + 4 * cell.column()
}
