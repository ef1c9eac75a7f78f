//! Lossy compression of the weights.
//!
//! A table is built up a cell at a time. The table of its first k cells is that of k - 1 cells,
//! repeated, plus *corrections*. Only corrections that are large, or whose weights were often
//! updated, are kept. They are rounded to a step and deflated.

use arena2048_game::sys::Mapped;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
    create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::frame::take;
use crate::learn::Tuples;
use crate::learn::error::{Damage, FileProblem};
use crate::learn::features::{CODES, TupleTable};
use crate::learn::learner::Learner;
use crate::learn::value_function::{self, STAGES};

/// Play suffers far more from coarse steps than from the loss of rare corrections.
const LARGEST_STEP: f32 = 1.0;
/// At a coarseness of 1, a correction is kept if its square times its updates comes to this.
const LEAST_GAIN: f32 = 5000.0;
/// The number of updates that is assumed for a weight that had none.
const LEAST_UPDATES: f32 = 0.01;

/// The mean of some weights, each counted about as often as it was updated.
#[derive(Clone, Copy)]
struct WeightedMean {
    value: f32,
    updates: f32,
}

/// A network that is ready to be packed, however coarsely.
pub(super) struct Packer {
    stages: Vec<u8>,
    /// For each tuple, its table over the first 0 cells, the first 1, and so on up to all.
    tuples: Vec<Vec<Vec<WeightedMean>>>,
}

impl Packer {
    /// The memory that packing takes, at most.
    pub const BYTES_PER_WEIGHT: u64 = 16;

    /// `moves` is the number of moves that `learner` has learnt from.
    pub fn new(learner: &Learner, moves: u64) -> Self {
        let (weights, errors) = (&*learner.weights, learner.errors());
        let mean_error = learner.mean_error(moves);
        let weight = |index: usize| WeightedMean {
            value: weights[index].get(),
            updates: match mean_error {
                // With no counts of updates, keep every correction of half the coarseness or more.
                0.0 => 4.0 * LEAST_GAIN,
                _ => LEAST_UPDATES + errors[index][1].get() / mean_error,
            },
        };
        let levels = |table: &TupleTable| {
            let whole: Vec<_> = (table.start..table.start + table.len())
                .map(weight)
                .collect();
            let shorter =
                |level: &Vec<WeightedMean>| (level.len() > 1).then(|| without_last_cell(level));
            let mut levels: Vec<_> = std::iter::successors(Some(whole), shorter).collect();
            levels.reverse();
            levels
        };
        // Stages are not rounded, since 0 has a meaning there.
        let stages = weights[..STAGES].iter();
        Self {
            stages: stages.flat_map(|stage| stage.get().to_le_bytes()).collect(),
            tuples: learner.indexer.tables().iter().map(levels).collect(),
        }
    }

    /// Returns the step, and the bytes.
    pub fn pack(&self, coarseness: f32) -> (f32, Vec<u8>) {
        let step = coarseness.min(LARGEST_STEP);
        let least = LEAST_GAIN * coarseness * coarseness;
        // Gaps and corrections are kept apart, since similar numbers deflate best together.
        let (mut gaps, mut corrections) = (Vec::new(), Vec::new());
        for levels in &self.tuples {
            let mut table = vec![0.0];
            for level in levels {
                table = table.repeat(level.len() / table.len());
                let mut next = 0;
                for (index, (value, mean)) in table.iter_mut().zip(level).enumerate() {
                    let error = mean.value - *value;
                    if error.abs() > step / 2.0 && error * error * mean.updates >= least {
                        let steps = (error / step).round() as i32;
                        *value += steps as f32 * step;
                        write_number(&mut gaps, (index - next) as u32);
                        write_number(&mut corrections, (steps << 1 ^ steps >> 31) as u32);
                        next = index + 1;
                    }
                }
                write_number(&mut gaps, (level.len() - next) as u32);
            }
        }
        let mut packed = Vec::new();
        // Gaps and corrections have too few repeats to be worth the search.
        for (part, strategy) in [
            (&self.stages, CompressionStrategy::Default),
            (&gaps, CompressionStrategy::HuffmanOnly),
            (&corrections, CompressionStrategy::HuffmanOnly),
        ] {
            let deflated = deflate(part, strategy);
            packed.extend((deflated.len() as u64).to_le_bytes());
            packed.extend(deflated);
        }
        (step, packed)
    }
}

fn deflate(bytes: &[u8], strategy: CompressionStrategy) -> Vec<u8> {
    let mut compressor =
        CompressorOxide::new(create_comp_flags_from_zip_params(6, 0, strategy as i32));
    let mut deflated = Vec::new();
    compress_to_output(&mut compressor, bytes, TDEFLFlush::Finish, |more| {
        deflated.extend(more);
        true
    });
    deflated
}

fn without_last_cell(level: &[WeightedMean]) -> Vec<WeightedMean> {
    let stride = level.len() / CODES;
    let mean = |first: usize| {
        let parts = level[first..].iter().step_by(stride);
        let updates: f32 = parts.clone().map(|part| part.updates).sum();
        let value = parts
            .map(|part| part.value * (part.updates / updates))
            .sum();
        WeightedMean { value, updates }
    };
    (0..stride).map(mean).collect()
}

pub(super) fn unpack(mut packed: &[u8], tuples: &Tuples, step: f32) -> Result<Mapped, FileProblem> {
    let damaged = || FileProblem::from(Damage::Packing);
    let count = value_function::weight_count(tuples) as usize;
    let mut inflate = || {
        let length = usize::try_from(u64::from_le_bytes(take(&mut packed)?)).ok()?;
        decompress_to_vec_with_limit(packed.split_off(..length)?, 6 * count).ok()
    };
    let parts = [inflate(), inflate(), inflate()];
    let [Some(stages), Some(gaps), Some(corrections)] = parts else {
        return Err(damaged());
    };

    let (mut gaps, mut corrections) = (&gaps[..], &corrections[..]);
    let mut is_whole = stages.len() == 4 * STAGES;
    let weights = Mapped::filled(4 * count, |weights| {
        for (byte, &stored) in weights.iter_mut().zip(&stages) {
            *byte = stored;
        }
        let weights = weights.as_chunks_mut().0;
        for table in value_function::indexer(tuples).tables() {
            let table = &mut weights[table.start..][..table.len()];
            is_whole &= unpack_table(table, &mut gaps, &mut corrections, step).is_some();
        }
    })?;
    (is_whole && gaps.is_empty() && corrections.is_empty())
        .then_some(weights)
        .ok_or_else(damaged)
}

/// Fills a table of zeros.
fn unpack_table(
    table: &mut [[u8; 4]],
    gaps: &mut &[u8],
    corrections: &mut &[u8],
    step: f32,
) -> Option<()> {
    let mut length = 1;
    loop {
        let mut index = read_number(gaps)? as usize;
        while index < length {
            let zigzag = read_number(corrections)?;
            let steps = (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32);
            table[index] = (f32::from_le_bytes(table[index]) + steps as f32 * step).to_le_bytes();
            index = (index + 1).checked_add(read_number(gaps)? as usize)?;
        }
        if length == table.len() {
            return Some(());
        }
        for copy in 1..CODES {
            table.copy_within(..length, copy * length);
        }
        length *= CODES;
    }
}

/// Seven bits to a byte, from the lowest.
fn write_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline(always)]
fn read_number(rest: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for group in 0..5 {
        let byte = *rest.split_off_first()?;
        number |= u32::from(byte & 0x7F) << (7 * group);
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
