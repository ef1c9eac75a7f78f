//! The features of a 4x4 grid, with all eight symmetries in one register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use arena2048_game::rules::{Grid, Layout, Size, VectorPath, images};

use super::layout::{FIRST_LARGE, Features, TupleTable, WeightIndices, codes};

/// The codes of the ranks, for each set of large tiles.
static CODES_BY_SET: [[u8; 16]; 1 << (16 - FIRST_LARGE)] = {
    let mut table = [[0; 16]; 1 << (16 - FIRST_LARGE)];
    let mut set = 0;
    while set < table.len() {
        table[set] = codes((set << FIRST_LARGE | ((1 << FIRST_LARGE) - 1)) as u64);
        set += 1;
    }
    table
};

/// Exists only on a vector path that has AVX2.
#[derive(Clone, Debug)]
pub(super) struct Shuffles {
    /// Each table's start, and for each cell from the last, the shuffle that gathers its images.
    tables: Vec<(u32, Vec<__m256i>)>,
}

impl Shuffles {
    pub fn new(tables: &[TupleTable], size: Size) -> Option<Self> {
        Self::on(VectorPath::in_use(), tables, size)
    }

    fn on(path: VectorPath, tables: &[TupleTable], size: Size) -> Option<Self> {
        if size != Size::CLASSIC || !path.has_avx2() {
            return None;
        }
        let shuffle = |&cell: &usize| {
            // A byte with its top bit set selects a zero.
            let lanes = images(cell, size).map(|image| 0x8080_8000 | image as u32);
            // SAFETY: both types are 32 bytes of plain integers.
            unsafe { transmute::<WeightIndices, __m256i>(lanes) }
        };
        let shuffles = |table: &TupleTable| table.cells.iter().rev().map(shuffle).collect();
        let tables = tables
            .iter()
            .map(|table| (table.start as u32, shuffles(table)));
        let tables = tables.collect();
        Some(Self { tables })
    }

    /// False if the grid is not 4x4, or has a tile above 32768.
    #[inline(always)]
    pub fn read(&self, grid: &Grid, features: &mut Features) -> bool {
        let Layout::FourByFour(board) = grid.layout() else {
            return false;
        };
        let [0, nibbles] = board.words() else {
            return false;
        };
        // SAFETY: a `VectorPath` with AVX2 means that the CPU has it.
        unsafe { self.read_nibbles(nibbles, features) };
        true
    }

    #[target_feature(enable = "avx2")]
    fn read_nibbles(&self, nibbles: u64, features: &mut Features) {
        let pairs = _mm_cvtsi64_si128(nibbles as i64);
        let ranks = _mm_unpacklo_epi8(pairs, _mm_srli_epi16::<4>(pairs));
        let ranks = _mm_and_si128(ranks, _mm_set1_epi8(0xF));

        let values = |ranks| {
            let powers = _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_cvtepu8_epi32(ranks));
            _mm256_and_si256(powers, _mm256_set1_epi32(!1))
        };
        let (top, bottom) = (values(ranks), values(_mm_srli_si128::<8>(ranks)));
        macro_rules! fold {
            ($wide:ident, $narrow:ident) => {{
                let eight = $wide(top, bottom);
                let upper = _mm256_extracti128_si256::<1>(eight);
                let four = $narrow(_mm256_castsi256_si128(eight), upper);
                let two = $narrow(four, _mm_srli_si128::<8>(four));
                _mm_cvtsi128_si32($narrow(two, _mm_srli_si128::<4>(two))) as u32
            }};
        }
        let present = fold!(_mm256_or_si256, _mm_or_si128) as u16;
        features.sum = fold!(_mm256_add_epi32, _mm_add_epi32).into();

        let code_of = CODES_BY_SET[usize::from(present) >> FIRST_LARGE];
        // SAFETY: both types are 16 bytes of plain integers.
        let code_of = unsafe { transmute::<[u8; 16], __m128i>(code_of) };
        let codes = _mm256_broadcastsi128_si256(_mm_shuffle_epi8(code_of, ranks));
        for (row, (start, shuffles)) in features.rows.iter_mut().zip(&self.tables) {
            let mut indices = _mm256_setzero_si256();
            for &shuffle in shuffles {
                let digits = _mm256_shuffle_epi8(codes, shuffle);
                indices = _mm256_or_si256(_mm256_slli_epi32::<4>(indices), digits);
            }
            let indices = _mm256_add_epi32(indices, _mm256_set1_epi32(*start as i32));
            // SAFETY: both types are 32 bytes of plain integers.
            *row = unsafe { transmute::<__m256i, WeightIndices>(indices) };
        }
    }
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Rng;
    use arena2048_game::rules::Bitboard;

    use super::*;
    use crate::learn::{Tuples, value_function};

    #[test]
    fn every_vector_path_of_this_cpu_selects_the_same_weights() {
        let mut indexer = value_function::indexer(&Tuples::parse("huge", Size::CLASSIC).unwrap());
        for path in VectorPath::available() {
            indexer.shuffles = Shuffles::on(path, indexer.tables(), Size::CLASSIC);
            assert_eq!(indexer.shuffles.is_none(), path.to_string() == "portable");
            let mut rng = Rng::new(1);
            for grid in (0..1000).map(|_| Grid::from(Bitboard(rng.next_u64()))) {
                let [mut found, mut plain] = [Features::default(); 2];
                indexer.read(&grid, &mut found);
                indexer.read_portably(&grid, &mut plain);
                assert_eq!(found, plain, "{path}: {grid}");
            }
        }
    }
}
