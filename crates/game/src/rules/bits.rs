//! Skipping the first members of a set of bits, with no branch.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// By byte, and by how many of its bits are cleared.
static REMAINDERS: [[u8; 8]; 256] = {
    let mut remainders = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, cleared) = (index / 8, index % 8);
        remainders[byte][cleared] = match cleared {
            0 => byte as u8,
            _ => remainders[byte & byte.wrapping_sub(1)][cleared - 1],
        };
        index += 1;
    }
    remainders
};

/// Clears the lowest `count` bits that are set.
#[inline]
pub(super) fn byte_without_lowest(bits: u8, count: usize) -> u8 {
    *REMAINDERS[usize::from(bits)].get(count).unwrap_or(&0)
}

/// Clears the lowest `count` bits that are set.
#[inline]
pub(super) fn without_lowest(bits: u64, count: usize) -> u64 {
    let twos = bits - (bits >> 1 & 0x5555_5555_5555_5555);
    let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
    // Each byte counts the bits in that byte and in those below it.
    let totals = ((fours + (fours >> 4)) & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul(EACH_BYTE);
    if count >= (totals >> 56) as usize {
        return 0;
    }
    // The first total above `count` is the first to carry into its byte's top bit.
    let carries = (totals + (127 - count as u64) * EACH_BYTE) & (EACH_BYTE << 7);
    let shift = carries.trailing_zeros() - 7;
    let below = usize::from((totals << 8 >> shift) as u8);
    let byte = byte_without_lowest((bits >> shift) as u8, count - below);
    (bits >> shift & !0xFF | u64::from(byte)) << shift
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    #[test]
    fn it_agrees_with_clearing_one_bit_at_a_time() {
        let mut rng = Rng::new(1);
        let drawn =
            (0..2000).map(|round| (0..=round % 4).fold(!0, |bits, _| bits & rng.next_u64()));
        for bits in drawn.chain(0..256).chain([u64::MAX, 1 << 63]) {
            let mut expected = bits;
            for count in 0..70 {
                assert_eq!(without_lowest(bits, count), expected, "{bits:x} {count}");
                expected &= expected.wrapping_sub(1);
            }
        }
    }
}
