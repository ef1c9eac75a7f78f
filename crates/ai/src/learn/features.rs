//! From a grid to the weights that it selects.
//!
//! A tuple does not see tiles but codes. Small tiles are their own codes, and large ones are
//! numbered in order, with a code skipped at the first missing tile. So 8192, 2048, 512, 64 looks
//! like 1024, 512, 256, 64: what is learnt early in a game serves late in it, and no tile is ever
//! too large. The sum of the tiles tells how far the game has come.

#[cfg(target_arch = "x86_64")]
mod avx2;

use arena2048_game::rules::{Grid, SYMMETRIES, Size, images};

use super::Tuples;
use super::tuples::MOST_TUPLES;

/// How many codes there are. The largest tiles of a crowded board share the last.
pub(super) const CODES: usize = 16;
/// The rank of the smallest tile that counts as large.
const FIRST_LARGE: usize = 6;

/// The weights that one tuple selects, one for each symmetry.
pub(super) type Row = [u32; SYMMETRIES];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Features {
    rows: [Row; MOST_TUPLES],
    tuples: usize,
    /// Of the tiles.
    pub sum: u64,
}

impl Features {
    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.tuples]
    }
}

/// The table of one tuple. Its first cell is the lowest digit of an index, so the table of a
/// shorter tuple is the start of that of a longer one.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub start: usize,
    cells: Vec<usize>,
}

impl Table {
    pub fn len(&self) -> usize {
        CODES.pow(self.cells.len() as u32)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Indexer {
    size: Size,
    tables: Vec<Table>,
    /// By cell.
    images: Vec<[usize; SYMMETRIES]>,
    #[cfg(target_arch = "x86_64")]
    shuffles: Option<avx2::Shuffles>,
}

impl Indexer {
    /// The tables lie end to end from the index `first`, and must end below 2^32.
    pub fn new(tuples: &Tuples, first: usize) -> Self {
        let mut end = first;
        let table = |tuple: &[usize]| {
            let start = end;
            end += CODES.pow(tuple.len() as u32);
            let cells = tuple.to_vec();
            Table { start, cells }
        };
        let tables: Vec<_> = tuples.iter().map(table).collect();
        let size = tuples.size();
        Self {
            size,
            images: (0..size.area()).map(|cell| images(cell, size)).collect(),
            #[cfg(target_arch = "x86_64")]
            shuffles: avx2::Shuffles::new(&tables, size),
            tables,
        }
    }

    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// `features` is filled in place, since it is large.
    #[inline(always)]
    pub fn read(&self, grid: &Grid, features: &mut Features) {
        features.tuples = self.tables.len();
        #[cfg(target_arch = "x86_64")]
        if let Some(shuffles) = &self.shuffles
            && shuffles.read(grid, features)
        {
            return;
        }
        self.read_plainly(grid, features);
    }

    /// Cells that the network's board lacks are ignored.
    pub fn read_plainly(&self, grid: &Grid, features: &mut Features) {
        let mut ranks = [0; Size::LONGEST_SIDE * Size::LONGEST_SIDE];
        let (mut present, mut sum) = (0, 0);
        for (rank, cell) in ranks.iter_mut().zip(self.size.cells()) {
            if let Some(tile) = grid.get(cell) {
                *rank = tile.rank();
                present |= tile.value();
                sum += tile.value();
            }
        }
        let code_of: [u8; 64] = codes(present);
        for (row, table) in features.rows.iter_mut().zip(&self.tables) {
            *row = [0; SYMMETRIES];
            for &cell in table.cells.iter().rev() {
                for (index, image) in row.iter_mut().zip(self.images[cell]) {
                    *index = *index * CODES as u32 + u32::from(code_of[usize::from(ranks[image])]);
                }
            }
            *row = row.map(|index| index + table.start as u32);
        }
        features.tuples = self.tables.len();
        features.sum = sum;
    }
}

/// The code of each rank whose bit is set in `present`.
const fn codes<const RANKS: usize>(present: u64) -> [u8; RANKS] {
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
