//! The 4x4 board in two words, for tiles of any size.

use super::lines::{OVERFLOW_POINTS, slides_of};
use super::{Bitboard, Cell, Cells, Direction, Directions};

/// Sixteen ranks, each split into two nibbles.
///
/// `high` is 0 until a tile passes 32768, so nearly every slide reads `low` alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DoubleBitboard {
    low: Bitboard,
    high: Bitboard,
}

impl From<Bitboard> for DoubleBitboard {
    #[inline(always)]
    fn from(low: Bitboard) -> Self {
        let high = Bitboard(0);
        Self { low, high }
    }
}

impl DoubleBitboard {
    #[inline]
    pub fn rank(self, cell: Cell) -> u8 {
        self.low.rank(cell) | self.high.rank(cell) << 4
    }

    #[inline]
    pub fn set_rank(&mut self, cell: Cell, rank: u8) {
        self.low = self.low.with_rank(cell, rank);
        self.high = self.high.with_rank(cell, rank >> 4);
    }

    /// The board in one word, unless a tile is above 32768.
    #[inline(always)]
    pub fn bitboard(self) -> Option<Bitboard> {
        (self.high.0 == 0).then_some(self.low)
    }

    /// All of the board, for hashing.
    #[inline]
    pub fn words(self) -> [u64; 2] {
        [self.high.0, self.low.0]
    }

    #[inline]
    pub fn empty_cells(self) -> Cells {
        Bitboard(self.low.0 | self.high.0).empty_cells()
    }

    #[inline]
    pub fn legal_moves(self) -> Directions {
        match self.bitboard() {
            Some(board) => board.legal_moves(),
            None => self.legal_moves_of_large_tiles(),
        }
    }

    #[cold]
    fn legal_moves_of_large_tiles(self) -> Directions {
        Directions::from_flags(Direction::ALL.map(|way| self.slide_large_tiles(way).0 != self))
    }

    /// The board after the slide, and the points that it scores.
    #[inline(always)]
    pub fn slide(self, direction: Direction) -> (Self, u64) {
        match self.bitboard().map(|board| board.slide(direction)) {
            Some((after, points)) if points < OVERFLOW_POINTS => (after.into(), points),
            _ => self.slide_large_tiles(direction),
        }
    }

    /// [`slide`](Self::slide) for each of [`Direction::ALL`], with half the look-ups.
    #[inline(always)]
    pub fn slides(self) -> [(Self, u64); 4] {
        let [up, down, left, right] = self.low.slides();
        if self.high.0 != 0 || (up.1 | left.1) >= OVERFLOW_POINTS {
            return Direction::ALL.map(|direction| self.slide_large_tiles(direction));
        }
        let packed = |(after, points): (Bitboard, u64)| (after.into(), points);
        [packed(up), packed(down), packed(left), packed(right)]
    }

    /// Slides tiles of any rank through the same table. A slide only asks which tiles of a line
    /// are equal, so each is swapped for a small odd stand-in; an even one comes back if it merged.
    #[cold]
    fn slide_large_tiles(self, direction: Direction) -> (Self, u64) {
        let mut after = Self::default();
        let mut points = 0;
        for line in 0..4 {
            let cells = [0, 1, 2, 3].map(|along| {
                if direction.is_vertical() {
                    Cell::new(along, line)
                } else {
                    Cell::new(line, along)
                }
            });
            let ranks = cells.map(|cell| self.rank(cell));
            let stand_ins = ranks.iter().rev().fold(0, |packed, &rank| {
                let first_equal = ranks.iter().take_while(|&&other| other != rank).count();
                packed << 4 | if rank == 0 { 0 } else { 2 * first_equal + 1 }
            });

            let slides = slides_of(stand_ins as u16);
            let slid = if direction.is_toward_start() {
                slides.toward_start
            } else {
                slides.toward_end
            };
            for (along, cell) in cells.into_iter().enumerate() {
                let stand_in = (slid >> (4 * along) & 0xF) as usize;
                if stand_in != 0 {
                    let merged = stand_in.is_multiple_of(2);
                    let rank = ranks[(stand_in - 1) / 2] + u8::from(merged);
                    after.set_rank(cell, rank);
                    points += u64::from(merged) << rank;
                }
            }
        }
        (after, points)
    }
}
