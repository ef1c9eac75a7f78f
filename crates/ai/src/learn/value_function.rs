//! What a network computes: how much more the sum of the tiles will grow, from just after a slide.
//!
//! It is used in place of the score, which follows from the final tiles. Points cannot be
//! predicted, since the [features](super::features) hide how large the large tiles are.
//!
//! The weights are one for each *stage* of the game, and then a table for each tuple.

use arena2048_game::rules::SYMMETRIES;
use arena2048_game::sys::SharedFloat;

use super::Tuples;
use super::features::{Features, Indexer};

/// Each stage covers this wide a range of the sum of the tiles.
const STAGE_WIDTH: u64 = 16;
pub(super) const STAGES: usize = 1 << 14;

pub(super) fn weight_count(tuples: &Tuples) -> u64 {
    STAGES as u64 + tuples.weights()
}

pub(super) fn indexer(tuples: &Tuples) -> Indexer {
    Indexer::new(tuples, STAGES)
}

pub(super) trait Weight {
    fn read(&self) -> f32;
}

/// In a file.
impl Weight for [u8; 4] {
    #[inline(always)]
    fn read(&self) -> f32 {
        f32::from_le_bytes(*self)
    }
}

/// In training.
impl Weight for SharedFloat {
    #[inline(always)]
    fn read(&self) -> f32 {
        self.get()
    }
}

#[inline(always)]
pub(super) fn growth(weights: &[impl Weight], features: &Features) -> f32 {
    // The order of the additions is fixed, so every CPU gets the same bits.
    let mut sums = [0.0; SYMMETRIES];
    for row in features.rows() {
        for (sum, &index) in sums.iter_mut().zip(row) {
            *sum += weights[index as usize].read();
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h)) + stage_weight(weights, stage(features.sum))
}

#[inline(always)]
pub(super) fn stage(sum: u64) -> usize {
    let mut stage = sum / STAGE_WIDTH;
    while stage >= STAGES as u64 {
        stage = earlier(stage);
    }
    stage as usize
}

/// A stage that training never saw has the weight 0, and borrows that of an earlier one.
#[inline(always)]
pub(super) fn stage_weight(weights: &[impl Weight], mut stage: usize) -> f32 {
    while weights[stage].read() == 0.0 && stage > 1 {
        stage = earlier(stage as u64) as usize;
    }
    weights[stage].read()
}

/// The same game, but with its largest tile halved.
fn earlier(stage: u64) -> u64 {
    stage - (1 << stage.ilog2()) / 2
}
