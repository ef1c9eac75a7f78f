//! A board of at most 4x4, in the top left of one word, so that it slides by the same table.

use super::{Bitboard, Cells, Grid, Size, Tile};

/// As with [`Bitboard`], a slide that merges two 32768s leaves the wrong tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SmallBitboard {
    pub tiles: Bitboard,
    pub size: Size,
}

impl SmallBitboard {
    /// `None` if a side is longer than 4, or a tile above 32768.
    pub fn of(grid: &Grid) -> Option<Self> {
        let (size, mut tiles) = (grid.size(), Bitboard(0));
        if size.rows().max(size.columns()) > 4 {
            return None;
        }
        for (cell, tile) in grid.tiles() {
            tiles = tiles.with_rank(cell, Some(tile.rank()).filter(|&rank| rank < 16)?);
        }
        Some(Self { tiles, size })
    }

    #[inline(always)]
    pub fn empty_cells(self) -> Cells {
        let rows = 0x0101_0101 >> (8 * (4 - self.size.rows()));
        Cells::from_bits(
            self.tiles.empty_cells().bits() & (rows * ((1 << self.size.columns()) - 1)),
        )
    }

    /// Tiles that slide down or right go too far, and are pulled back.
    #[inline(always)]
    pub fn slides(self) -> [(Self, u64); 4] {
        let [up, down, left, right] = self.tiles.slides();
        let back = |(tiles, points): (Bitboard, u64), bits: usize| {
            let tiles = Bitboard(tiles.0 >> bits);
            (Self { tiles, ..self }, points)
        };
        [
            back(up, 0),
            back(down, 16 * (4 - self.size.rows())),
            back(left, 0),
            back(right, 4 * (4 - self.size.columns())),
        ]
    }
}

impl From<Bitboard> for SmallBitboard {
    #[inline(always)]
    fn from(tiles: Bitboard) -> Self {
        let size = Size::CLASSIC;
        Self { tiles, size }
    }
}

impl From<SmallBitboard> for Grid {
    fn from(board: SmallBitboard) -> Self {
        if board.size == Size::CLASSIC {
            return board.tiles.into();
        }
        let mut grid = Self::empty(board.size);
        for cell in board.size.cells() {
            grid.set(cell, Tile::from_rank(board.tiles.rank(cell)));
        }
        grid
    }
}
