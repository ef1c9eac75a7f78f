//! The board in two 256-bit registers, of four rows each.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector_board::{FIRST_COLUMN, MIRRORS, VectorBoard};

#[derive(Clone, Copy)]
pub(super) struct Halves(__m256i, __m256i);

/// For each set of a row's cells, the byte shuffle that moves them to the left. 0x80 gives a zero.
static PACKINGS: [u64; 256] = {
    let mut packings = [0x80 * FIRST_COLUMN; 256];
    let mut kept: usize = 1;
    while kept < 256 {
        packings[kept] = packings[kept & (kept - 1)] << 8 | kept.trailing_zeros() as u64;
        kept += 1;
    }
    packings
};

// Every block below rests on this: a `Halves` exists only where the CPU has AVX2, and a transmute
// goes between plain integers of one size.
#[allow(clippy::undocumented_unsafe_blocks)]
impl Halves {
    #[inline(always)]
    fn equals(self, other: Self) -> u64 {
        unsafe {
            let top = _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, other.0));
            let bottom = _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.1, other.1));
            u64::from(top as u32) | u64::from(bottom as u32) << 32
        }
    }

    #[inline(always)]
    fn shuffled(self, by: Self) -> Self {
        unsafe {
            Self(
                _mm256_shuffle_epi8(self.0, by.0),
                _mm256_shuffle_epi8(self.1, by.1),
            )
        }
    }
}

#[allow(clippy::undocumented_unsafe_blocks)]
impl VectorBoard for Halves {
    #[inline(always)]
    unsafe fn load(rows: [u64; 8]) -> Self {
        let [top, bottom] = unsafe { transmute::<[u64; 8], [__m256i; 2]>(rows) };
        Self(top, bottom)
    }

    #[inline(always)]
    fn rows(self) -> [u64; 8] {
        unsafe { transmute([self.0, self.1]) }
    }

    /// Interleaves rows two by two, four by four, and then all eight.
    #[inline(always)]
    fn transposed(self) -> Self {
        unsafe {
            let zip: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
            let zip = _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(zip));
            let Self(top, bottom) = self.shuffled(Self(zip, zip));
            let first = _mm256_permute2x128_si256::<0x20>(top, bottom);
            let second = _mm256_permute2x128_si256::<0x31>(top, bottom);
            let halves = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            Self(
                _mm256_permutevar8x32_epi32(_mm256_unpacklo_epi16(first, second), halves),
                _mm256_permutevar8x32_epi32(_mm256_unpackhi_epi16(first, second), halves),
            )
        }
    }

    #[inline(always)]
    fn mirrored(self, length: usize) -> Self {
        let mirror =
            unsafe { _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(MIRRORS[length])) };
        self.shuffled(Self(mirror, mirror))
    }

    #[inline(always)]
    fn tiles(self) -> u64 {
        !self.equals(unsafe { Self::load([0; 8]) })
    }

    #[inline(always)]
    fn same_as_next(self) -> u64 {
        self.equals(unsafe {
            Self(
                _mm256_srli_epi64::<8>(self.0),
                _mm256_srli_epi64::<8>(self.1),
            )
        })
    }

    #[inline(always)]
    fn packed(self, kept: u64) -> Self {
        let mut packings = [0; 8];
        for (row, kept) in kept.to_le_bytes().into_iter().enumerate() {
            // A shuffle counts its bytes through two rows.
            packings[row] = PACKINGS[usize::from(kept)] | (row as u64 % 2 * 8 * FIRST_COLUMN);
        }
        self.shuffled(unsafe { Self::load(packings) })
    }

    /// Gives every cell its row's byte of `cells`, keeps its own bit, and adds that as a 1.
    #[inline(always)]
    fn doubled(self, cells: u64) -> Self {
        unsafe {
            let cells = _mm256_set1_epi64x(cells as i64);
            let rows = Self::load(const { each_row_its_number() });
            let Self(top, bottom) = Self(cells, cells).shuffled(rows);
            let own = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            let top = _mm256_cmpeq_epi8(_mm256_and_si256(top, own), own);
            let bottom = _mm256_cmpeq_epi8(_mm256_and_si256(bottom, own), own);
            Self(
                _mm256_sub_epi8(self.0, top),
                _mm256_sub_epi8(self.1, bottom),
            )
        }
    }
}

const fn each_row_its_number() -> [u64; 8] {
    let mut rows = [0; 8];
    let mut row = 0;
    while row < 8 {
        rows[row] = row as u64 * FIRST_COLUMN;
        row += 1;
    }
    rows
}
