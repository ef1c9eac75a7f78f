//! A stream of bits, the lowest of each byte first.

#[derive(Clone, Debug, Default)]
pub(super) struct BitWriter {
    bytes: Vec<u8>,
    /// Fewer than 32 bits that are not in `bytes` yet.
    pending: u64,
    pending_count: u32,
}

impl BitWriter {
    pub fn reserve(&mut self, bytes: usize) {
        self.bytes.reserve(bytes);
    }

    /// Adds `value`, which must fit in `count` bits, 32 at most.
    #[inline]
    pub fn put(&mut self, value: u32, count: u32) {
        self.pending |= u64::from(value) << self.pending_count;
        self.pending_count += count;
        if self.pending_count >= 32 {
            self.bytes
                .extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_count -= 32;
        }
    }

    /// Adds a number in an exponential Golomb code: smaller numbers take fewer bits.
    #[inline(always)]
    pub fn put_number(&mut self, number: u64) {
        let code = number.saturating_add(1);
        let width = code.ilog2();
        if width < 16 {
            return self.put(
                (2 * (code as u32 - (1 << width)) + 1) << width,
                2 * width + 1,
            );
        }
        self.put_long(1 << width, width + 1);
        self.put_long(code - (1 << width), width);
    }

    #[inline]
    pub fn put_long(&mut self, value: u64, count: u32) {
        self.put(value as u32, count.min(32));
        if count > 32 {
            self.put((value >> 32) as u32, count - 32);
        }
    }

    /// Adds the bits to `output`, with zeros up to a whole byte.
    pub fn write_to(&self, output: &mut Vec<u8>) {
        output.extend(&self.bytes);
        output.extend(&self.pending.to_le_bytes()[..self.pending_count.div_ceil(8) as usize]);
    }
}

/// Every method gives `None` past the end.
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    #[inline]
    pub fn take(&mut self, count: u32) -> Option<u64> {
        let mut value = 0;
        let mut taken = 0;
        while taken < count {
            let skip = (self.position % 8) as u32;
            let width = (8 - skip).min(count - taken);
            let bits = u64::from(self.bytes.get(self.position / 8)? >> skip);
            value |= (bits & ((1 << width) - 1)) << taken;
            taken += width;
            self.position += width as usize;
        }
        Some(value)
    }

    #[inline]
    pub fn take_number(&mut self) -> Option<u64> {
        for width in 0..u64::BITS {
            if self.take(1)? == 1 {
                return Some((1 << width | self.take(width)?) - 1);
            }
        }
        None
    }

    /// The bytes after the one that was last read from.
    pub fn rest(self) -> &'a [u8] {
        &self.bytes[self.position.div_ceil(8)..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_come_back_at_every_alignment() {
        let powers = (0..64).map(|power| 1_u64 << power);
        let numbers: Vec<_> = powers.flat_map(|n| [n - 1, n, n + (n - 1) / 2]).collect();
        for lead in 0..=32 {
            let (mut writer, mut bytes) = (BitWriter::default(), Vec::new());
            writer.put(0, lead);
            numbers.iter().for_each(|&number| writer.put_number(number));
            writer.write_to(&mut bytes);

            let mut reader = BitReader::new(&bytes);
            assert_eq!(reader.take(lead), Some(0));
            for &number in &numbers {
                assert_eq!(reader.take_number(), Some(number));
            }
            assert_eq!(reader.take_number(), None);
        }
    }
}
