//! What a search needs of a board, so that it is compiled once for each layout.

use arena2048_game::rules::{
    Bitboard, ByteBoard, Cell, Cells, Direction, DoubleBitboard, Grid, SmallBitboard, Tile,
};

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

pub(super) trait Board: Copy + Eq + Into<Grid> + Send + Sync {
    /// The board after each of up, down, left and right, legal or not, and the points scored.
    fn slides(self) -> [(Self, u64); 4];

    /// One of [`slides`](Self::slides).
    #[inline(always)]
    fn slide(self, direction: Direction) -> (Self, u64) {
        self.slides()[direction.index()]
    }

    fn empty_cells(self) -> Cells;

    /// The cell must be empty.
    fn with_tile(self, cell: Cell, tile: Tile) -> Self;

    /// A hash that is the same on every machine, and best mixed in its high bits. 4x4 boards with
    /// no tile above 32768 never share one; other pairs do about once in 2^64.
    fn key(self) -> u64;
}

impl Board for Bitboard {
    #[inline(always)]
    fn slides(self) -> [(Self, u64); 4] {
        Bitboard::slides(self)
    }

    /// A search tries one direction on board after board, so here a branch is the quicker.
    #[inline(always)]
    fn slide(self, direction: Direction) -> (Self, u64) {
        match direction {
            Direction::Up => Bitboard::slides(self)[0],
            Direction::Down => Bitboard::slides(self)[1],
            Direction::Left => Bitboard::slides(self)[2],
            Direction::Right => Bitboard::slides(self)[3],
        }
    }

    #[inline(always)]
    fn empty_cells(self) -> Cells {
        Bitboard::empty_cells(self)
    }

    #[inline(always)]
    fn with_tile(self, cell: Cell, tile: Tile) -> Self {
        self.with_rank(cell, tile.rank())
    }

    /// Both steps can be undone.
    #[inline(always)]
    fn key(self) -> u64 {
        (self.0 ^ self.0 >> 30).wrapping_mul(GOLDEN_RATIO)
    }
}

impl Board for SmallBitboard {
    #[inline(always)]
    fn slides(self) -> [(Self, u64); 4] {
        SmallBitboard::slides(self)
    }

    #[inline(always)]
    fn empty_cells(self) -> Cells {
        SmallBitboard::empty_cells(self)
    }

    #[inline(always)]
    fn with_tile(self, cell: Cell, tile: Tile) -> Self {
        let tiles = self.tiles.with_tile(cell, tile);
        Self { tiles, ..self }
    }

    #[inline(always)]
    fn key(self) -> u64 {
        self.tiles.key()
    }
}

impl Board for DoubleBitboard {
    #[inline(always)]
    fn slides(self) -> [(Self, u64); 4] {
        DoubleBitboard::slides(self)
    }

    #[inline(always)]
    fn slide(self, direction: Direction) -> (Self, u64) {
        DoubleBitboard::slide(self, direction)
    }

    #[inline]
    fn empty_cells(self) -> Cells {
        DoubleBitboard::empty_cells(self)
    }

    #[inline]
    fn with_tile(mut self, cell: Cell, tile: Tile) -> Self {
        self.set_rank(cell, tile.rank());
        self
    }

    #[inline(always)]
    fn key(self) -> u64 {
        let [high, low] = self.words();
        Bitboard(low ^ folded_product(high, GOLDEN_RATIO)).key()
    }
}

impl Board for ByteBoard {
    #[inline(always)]
    fn slides(self) -> [(Self, u64); 4] {
        ByteBoard::slides(&self)
    }

    #[inline(always)]
    fn slide(self, direction: Direction) -> (Self, u64) {
        ByteBoard::slide(&self, direction)
    }

    #[inline]
    fn empty_cells(self) -> Cells {
        ByteBoard::empty_cells(&self)
    }

    #[inline(always)]
    fn with_tile(self, cell: Cell, tile: Tile) -> Self {
        self.with_new_rank(cell, tile.rank())
    }

    /// No product waits for another, so they all run at once.
    #[inline(always)]
    fn key(self) -> u64 {
        let (rows, mut key) = (self.words(), 0);
        for pair in 0..4 {
            let masked = |row: usize| rows[row] ^ GOLDEN_RATIO.rotate_left(7 * row as u32);
            key ^= folded_product(masked(2 * pair), masked(2 * pair + 1));
        }
        Bitboard(key).key()
    }
}

#[inline(always)]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
