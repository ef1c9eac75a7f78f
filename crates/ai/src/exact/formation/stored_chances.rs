//! How a layer's chances are stored.
//!
//! Most positions cannot follow a slide, or are hopeless, so only the others have a chance on disk.
//! A layer has three parts: a bit for each slot, in 64-bit words; for each word, the count of bits
//! set before it, in 32 bits; and the chances, in 16 bits each.

const SLOTS_PER_WORD: usize = 64;
const STEPS: f32 = u16::MAX as f32;

#[derive(Clone, Copy)]
pub(super) struct StoredChances<'a> {
    is_kept: &'a [u64],
    kept_before: &'a [u32],
    codes: &'a [u16],
}

impl<'a> StoredChances<'a> {
    /// The size of a layer that keeps `share` of its slots.
    pub fn bytes(slots: usize, share: f64) -> u64 {
        (12 * slots.div_ceil(SLOTS_PER_WORD)) as u64 + (2.0 * share * slots as f64) as u64
    }

    /// Leaves out the chances below `least`, which is above 0.
    pub fn write(chances: &[f32], least: f32) -> Vec<u8> {
        let (mut is_kept, mut kept_before, mut codes) = (Vec::new(), Vec::new(), Vec::new());
        for chances in chances.chunks(SLOTS_PER_WORD) {
            let mut word = 0_u64;
            kept_before.push(codes.len() as u32);
            for (bit, &chance) in chances.iter().enumerate() {
                if chance >= least {
                    word |= 1 << bit;
                    codes.push(encode(chance));
                }
            }
            is_kept.push(word);
        }
        let parts: [&[u8]; 3] = [
            bytemuck::cast_slice(&is_kept),
            bytemuck::cast_slice(&kept_before),
            bytemuck::cast_slice(&codes),
        ];
        parts.concat()
    }

    /// Whether `bytes` have a chance for each slot that they say is kept.
    pub fn is_well_formed(bytes: &'a [u8], slots: usize) -> bool {
        if (bytes.len() as u64) < Self::bytes(slots, 0.0) || !bytes.len().is_multiple_of(2) {
            return false;
        }
        let (layer, mut kept) = (Self::read(bytes, slots), 0);
        let mut words = layer.is_kept.iter().zip(layer.kept_before);
        words.all(|(word, &before)| {
            let count_matches = before == kept;
            kept += word.count_ones();
            count_matches
        }) && kept as usize == layer.codes.len()
    }

    /// `bytes` start at a multiple of 8.
    pub fn read(bytes: &'a [u8], slots: usize) -> Self {
        let words = slots.div_ceil(SLOTS_PER_WORD);
        Self {
            is_kept: bytemuck::cast_slice(&bytes[..8 * words]),
            kept_before: bytemuck::cast_slice(&bytes[8 * words..12 * words]),
            codes: bytemuck::cast_slice(&bytes[12 * words..]),
        }
    }

    /// 0 for a slot that was left out.
    pub fn get(&self, slot: usize) -> f32 {
        let (word, bit) = (slot / SLOTS_PER_WORD, 1 << (slot % SLOTS_PER_WORD));
        if self.is_kept[word] & bit == 0 {
            return 0.0;
        }
        let before = self.kept_before[word] + (self.is_kept[word] & (bit - 1)).count_ones();
        decode(self.codes[before as usize])
    }
}

/// Stores the square root of the chance of failure, since moves near certainty differ by
/// millionths.
fn encode(chance: f32) -> u16 {
    ((1.0 - chance).max(0.0).sqrt() * STEPS + 0.5) as u16
}

fn decode(code: u16) -> f32 {
    let root = f32::from(code) / STEPS;
    1.0 - root * root
}
