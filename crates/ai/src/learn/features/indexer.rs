//! Computing the features of a grid of any size.

use arena2048_game::rules::{Grid, SYMMETRIES, Size, images};

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::layout::{CODES, Features, TupleTable, codes};
use crate::learn::Tuples;

#[derive(Clone, Debug)]
pub(in crate::learn) struct Indexer {
    size: Size,
    tables: Vec<TupleTable>,
    /// For each cell, where each symmetry takes it.
    images: Vec<[usize; SYMMETRIES]>,
    #[cfg(target_arch = "x86_64")]
    pub(super) shuffles: Option<avx2::Shuffles>,
}

impl Indexer {
    /// The tables lie end to end from the index `first`, and must end below 2^32.
    pub fn new(tuples: &Tuples, first: usize) -> Self {
        let mut end = first;
        let table = |tuple: &[usize]| {
            let start = end;
            end += CODES.pow(tuple.len() as u32);
            let cells = tuple.to_vec();
            TupleTable { start, cells }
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

    pub fn tables(&self) -> &[TupleTable] {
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
        self.read_portably(grid, features);
    }

    /// The version without vector instructions. Cells that the network's board lacks are ignored.
    pub fn read_portably(&self, grid: &Grid, features: &mut Features) {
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
