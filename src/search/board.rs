//! What a search needs of a board, so that it is compiled once for each layout.

use crate::rules::{Cell, Cells, Direction, Grid, Narrow, Nibbles, Packed, Plain, Tile};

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

impl Board for Nibbles {
    #[inline(always)]
    fn slides(self) -> [(Self, u64); 4] {
        Nibbles::slides(self)
    }

    /// A search tries one direction on board after board, so here a branch is the quicker.
    #[inline(always)]
    fn slide(self, direction: Direction) -> (Self, u64) {
        match direction {
            Direction::Up => Nibbles::slides(self)[0],
            Direction::Down => Nibbles::slides(self)[1],
            Direction::Left => Nibbles::slides(self)[2],
            Direction::Right => Nibbles::slides(self)[3],
        }
    }

    #[inline(always)]
    fn empty_cells(self) -> Cells {
        Nibbles::empty_cells(self)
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

impl Board for Narrow {
    #[inline(always)]
    fn slides(self) -> [(Self, u64); 4] {
        Narrow::slides(self)
    }

    #[inline(always)]
    fn empty_cells(self) -> Cells {
        Narrow::empty_cells(self)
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

impl Board for Packed {
    #[inline(always)]
    fn slides(self) -> [(Self, u64); 4] {
        Packed::slides(self)
    }

    #[inline(always)]
    fn slide(self, direction: Direction) -> (Self, u64) {
        Packed::slide(self, direction)
    }

    #[inline]
    fn empty_cells(self) -> Cells {
        Packed::empty_cells(self)
    }

    #[inline]
    fn with_tile(mut self, cell: Cell, tile: Tile) -> Self {
        self.set_rank(cell, tile.rank());
        self
    }

    #[inline(always)]
    fn key(self) -> u64 {
        let [high, low] = self.words();
        Nibbles(low ^ folded_product(high, GOLDEN_RATIO)).key()
    }
}

impl Board for Plain {
    #[inline(always)]
    fn slides(self) -> [(Self, u64); 4] {
        Plain::slides(&self)
    }

    #[inline(always)]
    fn slide(self, direction: Direction) -> (Self, u64) {
        Plain::slide(&self, direction)
    }

    #[inline]
    fn empty_cells(self) -> Cells {
        Plain::empty_cells(&self)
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
        Nibbles(key).key()
    }
}

#[inline(always)]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
