//! The board in one 512-bit register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector_board::{MIRRORS, VectorBoard};

#[derive(Clone, Copy)]
pub(super) struct Whole(__m512i);

/// For each cell, the one across the diagonal.
const ACROSS: [u8; 64] = {
    let mut across = [0; 64];
    let mut cell = 0;
    while cell < 64 {
        across[cell] = (cell % 8 * 8 + cell / 8) as u8;
        cell += 1;
    }
    across
};

/// For each count from 0 to 8, a byte with that many low bits set.
const LOW_BITS: [u8; 16] = [0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0];

// Every block below rests on this: a `Whole` exists only where the CPU has AVX-512, and a
// transmute goes between plain integers of one size.
#[allow(clippy::undocumented_unsafe_blocks)]
impl VectorBoard for Whole {
    #[inline(always)]
    unsafe fn load(rows: [u64; 8]) -> Self {
        Self(unsafe { transmute::<[u64; 8], __m512i>(rows) })
    }

    #[inline(always)]
    fn rows(self) -> [u64; 8] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn transposed(self) -> Self {
        Self(unsafe { _mm512_permutexvar_epi8(transmute::<[u8; 64], __m512i>(ACROSS), self.0) })
    }

    #[inline(always)]
    fn mirrored(self, length: usize) -> Self {
        unsafe {
            let mirror = transmute::<[u8; 16], __m128i>(MIRRORS[length]);
            Self(_mm512_shuffle_epi8(self.0, _mm512_broadcast_i32x4(mirror)))
        }
    }

    #[inline(always)]
    fn tiles(self) -> u64 {
        unsafe { _mm512_test_epi8_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn same_as_next(self) -> u64 {
        unsafe { _mm512_cmpeq_epi8_mask(self.0, _mm512_srli_epi64::<8>(self.0)) }
    }

    /// Gathers the kept cells of all rows, and deals as many back to each row as it gave.
    #[inline(always)]
    fn packed(self, kept: u64) -> Self {
        let twos = kept - (kept >> 1 & 0x5555_5555_5555_5555);
        let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
        let counts = (fours + (fours >> 4)) & 0x0F0F_0F0F_0F0F_0F0F;
        unsafe {
            let low_bits = transmute::<[u8; 16], __m128i>(LOW_BITS);
            let places = _mm_shuffle_epi8(low_bits, _mm_cvtsi64_si128(counts as i64));
            let places = _mm_cvtsi128_si64(places) as u64;
            let gathered = _mm512_maskz_compress_epi8(kept, self.0);
            Self(_mm512_maskz_expand_epi8(places, gathered))
        }
    }

    #[inline(always)]
    fn doubled(self, cells: u64) -> Self {
        Self(unsafe { _mm512_mask_add_epi8(self.0, cells, self.0, _mm512_set1_epi8(1)) })
    }
}
