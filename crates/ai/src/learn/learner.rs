//! Weights that learn, by temporal differences with temporal coherence (Beal and Smith, 1999).
//!
//! Threads share the weights with no lock. Two rarely update one weight at once, and little is lost
//! when they do.

use arena2048_game::rules::{Grid, SYMMETRIES};
use arena2048_game::sys::{SharedFloat, SharedFloats, prefetch};

use super::features::{Features, Indexer};
use super::value_function::{self, STAGES};
use super::{LearningMethod, TooLarge, Tuples};

/// A weight and its two sums of errors.
pub(super) const BYTES_PER_WEIGHT: u64 = 12;

/// Stage weights learn at this share of the rate. A stage lasts several moves, and would otherwise
/// absorb errors that the tuples should learn from.
const STAGE_RATE: f32 = 0.05;

/// The weights of a network that has grown are nearly right, and should not start at the full rate.
/// Each is taken to have had this many typical errors already, with this coherence.
const PRIOR_ERRORS: f32 = 10.0;
const PRIOR_COHERENCE: f32 = 0.2;

/// How many moves ahead of an update its weights are prefetched.
const FETCHED_AHEAD: usize = 3;

pub(super) struct Learner {
    pub tuples: Tuples,
    pub indexer: Indexer,
    pub weights: SharedFloats,
    errors: SharedFloats,
    /// The mean size of an error before the tuples grew, or 0.
    pub typical_error: f32,
}

impl Learner {
    /// With every weight 0.
    pub fn new(tuples: Tuples) -> Result<Self, TooLarge> {
        let count = value_function::weight_count(&tuples);
        TooLarge::check(count, BYTES_PER_WEIGHT)?;
        let refused = |error| TooLarge::refused((count * BYTES_PER_WEIGHT) as usize, error);
        Ok(Self {
            indexer: value_function::indexer(&tuples),
            tuples,
            weights: SharedFloats::new(count as usize).map_err(refused)?,
            errors: SharedFloats::new(2 * count as usize).map_err(refused)?,
            typical_error: 0.0,
        })
    }

    /// For each weight, the sum of its errors and the sum of their sizes.
    #[inline(always)]
    pub fn errors(&self) -> &[[SharedFloat; 2]] {
        self.errors.as_chunks().0
    }

    /// Makes every grid worth `value`.
    pub fn fill(&self, value: f32) {
        let each = value / (SYMMETRIES * self.tuples.iter().len()) as f32;
        for weight in &self.weights[STAGES..] {
            weight.set(each);
        }
    }

    /// A learner with the same values, for `tuples` that extend this one's with more cells. `moves`
    /// is the number of moves that this one has learnt from.
    pub fn grown(&self, tuples: Tuples, moves: u64) -> Result<Self, TooLarge> {
        let mut grown = Self::new(tuples)?;
        let (old, new) = (&*self.weights, &*grown.weights);
        for stage in 0..STAGES {
            new[stage].set(old[stage].get());
            for (to, from) in grown.errors()[stage].iter().zip(&self.errors()[stage]) {
                to.set(from.get());
            }
        }
        for (to, from) in grown.indexer.tables().iter().zip(self.indexer.tables()) {
            let repeated = old[from.start..][..from.len()].iter().cycle();
            for (weight, value) in new[to.start..][..to.len()].iter().zip(repeated) {
                weight.set(value.get());
            }
        }
        grown.typical_error = self.mean_error(moves);
        Ok(grown)
    }

    /// The mean size of its errors over `moves` moves. Without coherence none are kept, and it is
    /// 0.
    pub fn mean_error(&self, moves: u64) -> f32 {
        // Every error went to one stage.
        let sizes = self.errors()[..STAGES].iter().map(|[_, sizes]| sizes.get());
        sizes.sum::<f32>() / moves.max(1) as f32
    }

    /// Moves the value of each of a game's after-states toward its lambda return, from the last
    /// back. `next` is the sum of the tiles that followed the last, and the growth still to come.
    pub fn learn(&self, after_states: &[Grid], next: (u64, f32), method: &LearningMethod) {
        let (mut next_sum, mut next_growth) = next;
        let lambda = method.lambda as f32;
        let mut ring = [Features::default(); FETCHED_AHEAD + 1];
        for step in 0..after_states.len() + FETCHED_AHEAD {
            if let Some(coming) = after_states.iter().nth_back(step) {
                let features = &mut ring[step % (FETCHED_AHEAD + 1)];
                self.indexer.read(coming, features);
                self.fetch(features, method);
            }
            if let Some(due) = step.checked_sub(FETCHED_AHEAD) {
                let features = &ring[due % (FETCHED_AHEAD + 1)];
                let target = (next_sum - features.sum) as f32 + next_growth;
                let value = self.update(features, target, method);
                (next_sum, next_growth) = (features.sum, lambda * target + (1.0 - lambda) * value);
            }
        }
    }

    #[inline(always)]
    fn fetch(&self, features: &Features, method: &LearningMethod) {
        let (weights, errors) = (&*self.weights, self.errors());
        for &index in features.rows().as_flattened() {
            prefetch(weights, index as usize);
            if method.coherence {
                prefetch(errors, index as usize);
            }
        }
    }

    /// Returns the new value.
    #[inline(always)]
    fn update(&self, features: &Features, target: f32, method: &LearningMethod) -> f32 {
        let (weights, errors) = (&*self.weights, self.errors());
        let mut value = value_function::growth(weights, features);
        let error = target - value;
        let prior = match self.typical_error * PRIOR_ERRORS {
            0.0 => [f32::EPSILON; 2],
            size => [PRIOR_COHERENCE * size, size],
        };
        // Near 1 while a weight's errors agree in sign, and near 0 once they are only noise.
        let coherence = |index: usize| {
            if !method.coherence {
                return 1.0;
            }
            let [signed, sizes] = &errors[index];
            let (sum, size) = (signed.get(), sizes.get());
            signed.set(sum + error);
            sizes.set(size + error.abs());
            (sum.abs() + prior[0]) / (size + prior[1])
        };

        let step = method.rate as f32 * error;
        let stage = value_function::stage(features.sum);
        let change = STAGE_RATE * step * coherence(stage);
        weights[stage].set(value_function::stage_weight(weights, stage) + change);
        value += change;

        let indices = features.rows().as_flattened();
        let share = step / indices.len() as f32;
        for &index in indices {
            let (weight, change) = (&weights[index as usize], share * coherence(index as usize));
            weight.set(weight.get() + change);
            value += change;
        }
        value
    }
}
