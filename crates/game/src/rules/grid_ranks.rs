//! A grid as one byte for each cell, row by row: the tile's rank, or 0.

use super::{Bitboard, Grid, Layout, Size, Tile};

/// Each step moves half of the nibbles that the one before it moved. The last mask keeps one in
/// each byte.
const STEPS: [(u32, u64); 3] = [
    (16, 0x0000_FFFF_0000_FFFF),
    (8, 0x00FF_00FF_00FF_00FF),
    (4, 0x0F0F_0F0F_0F0F_0F0F),
];

impl Grid {
    /// `ranks` has a byte for each cell. Fails with a rank that no tile has.
    #[doc(hidden)]
    #[inline]
    pub fn from_ranks(size: Size, ranks: &[u8]) -> Result<Self, u8> {
        if let (Size::CLASSIC, Ok(bytes)) = (size, ranks.try_into()) {
            let bytes = u128::from_le_bytes(bytes);
            let halves = [bytes as u64, (bytes >> 64) as u64];
            if (halves[0] | halves[1]) & !STEPS[2].1 == 0 {
                return Ok(Bitboard(gathered(halves[0]) | gathered(halves[1]) << 32).into());
            }
        }
        let mut grid = Self::empty(size);
        for (cell, &rank) in size.cells().zip(ranks).filter(|&(_, &rank)| rank > 0) {
            let tile = 1_u64.checked_shl(rank.into()).and_then(Tile::new);
            grid.set(cell, tile.ok_or(rank)?);
        }
        Ok(grid)
    }

    /// `ranks` has a byte for each cell.
    #[doc(hidden)]
    #[inline(always)]
    pub fn write_ranks(&self, ranks: &mut [u8]) {
        if let Layout::FourByFour(board) = self.layout()
            && let Some(Bitboard(word)) = board.bitboard()
        {
            ranks[..8].copy_from_slice(&spread(word & 0xFFFF_FFFF).to_le_bytes());
            return ranks[8..16].copy_from_slice(&spread(word >> 32).to_le_bytes());
        }
        self.write_each_rank(ranks);
    }

    fn write_each_rank(&self, ranks: &mut [u8]) {
        for (cell, rank) in self.size().cells().zip(ranks) {
            *rank = self.get(cell).map_or(0, Tile::rank);
        }
    }
}

/// From eight nibbles to eight bytes.
#[inline(always)]
fn spread(nibbles: u64) -> u64 {
    (STEPS.iter()).fold(nibbles, |word, &(shift, mask)| {
        (word | word << shift) & mask
    })
}

/// From eight bytes below 16 to eight nibbles.
#[inline(always)]
fn gathered(bytes: u64) -> u64 {
    let word = (bytes | bytes >> 4) & STEPS[1].1;
    let word = (word | word >> 8) & STEPS[0].1;
    (word | word >> 16) & 0xFFFF_FFFF
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    #[test]
    fn each_byte_is_the_rank_on_its_cell() {
        let mut rng = Rng::new(1);
        for (rows, columns, ranks) in [(4, 4, 16), (4, 4, 18), (2, 8, 16), (5, 3, 49)] {
            let size = Size::new(rows, columns).unwrap();
            for _ in 0..200 {
                let given = Vec::from_iter(size.cells().map(|_| rng.below(ranks) as u8));
                let grid = Grid::from_ranks(size, &given).unwrap();
                let on_cells = size
                    .cells()
                    .map(|cell| grid.get(cell).map_or(0, Tile::rank));
                assert_eq!(Vec::from_iter(on_cells), given);
                let mut written = vec![99; size.area()];
                grid.write_ranks(&mut written);
                assert_eq!(written, given);
            }
        }
    }

    #[test]
    fn a_rank_past_the_largest_tile_is_refused() {
        for rank in [49, 64, 255] {
            assert_eq!(Grid::from_ranks(Size::CLASSIC, &[rank; 16]), Err(rank));
        }
    }
}
