//! The codes of tiles, and where the weights of each tuple lie.

use arena2048_game::rules::SYMMETRIES;

use crate::learn::tuples::MOST_TUPLES;

/// How many codes there are. The largest tiles of a crowded board share the last.
pub(in crate::learn) const CODES: usize = 16;
/// The rank of the smallest tile that counts as large.
pub(super) const FIRST_LARGE: usize = 6;

/// The weights that one tuple selects, one for each symmetry.
pub(in crate::learn) type WeightIndices = [u32; SYMMETRIES];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::learn) struct Features {
    pub(super) rows: [WeightIndices; MOST_TUPLES],
    pub(super) tuples: usize,
    /// The sum of the tiles.
    pub sum: u64,
}

impl Features {
    #[inline(always)]
    pub fn rows(&self) -> &[WeightIndices] {
        &self.rows[..self.tuples]
    }
}

/// The table of one tuple. Its first cell is the lowest digit of an index, so the table of a
/// shorter tuple is the start of that of a longer one.
#[derive(Clone, Debug)]
pub(in crate::learn) struct TupleTable {
    pub start: usize,
    pub(super) cells: Vec<usize>,
}

impl TupleTable {
    pub fn len(&self) -> usize {
        CODES.pow(self.cells.len() as u32)
    }
}

/// The code of each rank whose bit is set in `present`.
pub(super) const fn codes<const RANKS: usize>(present: u64) -> [u8; RANKS] {
    let mut codes = [0; RANKS];
    let (mut rank, mut next, mut has_skipped) = (0, 0, false);
    while rank < RANKS && present >> rank != 0 {
        codes[rank] = if next < CODES { next } else { CODES - 1 } as u8;
        let is_missing = rank >= FIRST_LARGE && present >> rank & 1 == 0;
        if !is_missing || !has_skipped {
            next += 1;
        }
        has_skipped |= is_missing;
        rank += 1;
    }
    codes
}
