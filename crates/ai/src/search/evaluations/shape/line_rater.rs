//! What one row or column adds to `shape`.

use crate::search::ShapeWeights;

/// More than any tile's rank, since a tile's value fits a `u64`.
const RANKS: usize = 64;

pub(super) struct LineRater {
    pub weights: ShapeWeights,
    /// These go by rank.
    heights: [f64; RANKS],
    masses: [f64; RANKS],
}

impl LineRater {
    pub fn new(weights: ShapeWeights) -> Self {
        let curve = |exponent| std::array::from_fn(|rank| power(rank as f64, exponent));
        Self {
            weights,
            heights: curve(weights.height_power),
            masses: curve(weights.mass_power),
        }
    }

    pub fn height(&self, rank: u8) -> f64 {
        self.heights[usize::from(rank)]
    }

    /// Rates the ranks of a line, with 0 for an empty cell, as an outer line and as an inner one.
    #[inline]
    pub fn rate(&self, ranks: &[u8]) -> [f64; 2] {
        let weights = &self.weights;
        let mut value = 0.0;
        // The tile before this one, with gaps skipped, and whether a merge has used it.
        let (mut previous, mut is_paired) = (0, false);
        for rank in ranks.iter().copied().map(usize::from) {
            if rank == 0 {
                value += weights.empty_weight;
                continue;
            }
            value -= weights.mass_weight * self.masses[rank];
            is_paired = rank == previous && !is_paired;
            if is_paired {
                value += weights.merge_weight + weights.merge_mass_weight * self.masses[rank];
            } else if previous != 0 {
                value -= weights.smoothness_weight * rank.abs_diff(previous) as f64;
            }
            previous = rank;
        }

        let [mut outer, inner] = self.disorder(ranks).map(|cost| value - cost);

        let at_an_end = ranks[0].max(ranks[ranks.len() - 1]);
        if ranks.iter().all(|&rank| rank <= at_an_end) {
            outer += weights.largest_weight * self.masses[usize::from(at_an_end)];
        }
        [outer, inner]
    }

    /// The cost of the tiles that go against a line's slope, as an outer line and as an inner one.
    #[inline]
    pub fn disorder(&self, ranks: &[u8]) -> [f64; 2] {
        // A line may slope either way, so its disorder is the lesser of its rises and its falls.
        let (mut rises, mut falls) = (0.0_f64, 0.0);
        for pair in ranks.windows(2) {
            let change = self.height(pair[1]) - self.height(pair[0]);
            rises += change.max(0.0);
            falls += (-change).max(0.0);
        }
        [
            self.weights.monotonicity_weight * rises.min(falls),
            self.weights.inner_monotonicity_weight * rises.min(falls),
        ]
    }
}

/// `base` to the power of `exponent`, which is taken to 2^-20; but 0 for a base of 0. It uses only
/// products and square roots, which give the same bits on every machine, as `powf` does not.
fn power(base: f64, exponent: f64) -> f64 {
    const FRACTION_BITS: u32 = 20;
    if base == 0.0 {
        return 0.0;
    }
    let fixed_point = (exponent.clamp(0.0, 64.0) * f64::from(1 << FRACTION_BITS)) as u32;
    let mut result = (0..fixed_point >> FRACTION_BITS).fold(1.0, |product, _| product * base);
    let mut root = base;
    for bit in (0..FRACTION_BITS).rev() {
        root = root.sqrt();
        if fixed_point >> bit & 1 == 1 {
            result *= root;
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::power;

    #[test]
    fn power_agrees_with_powf() {
        for base in [1.0, 2.0, 11.0, 63.0_f64] {
            for exponent in [0.0, 0.3, 1.0, 3.5, 3.87, 8.0] {
                let ratio = power(base, exponent) / base.powf(exponent);
                assert!((ratio - 1.0).abs() < 1e-5, "{base}^{exponent}");
            }
        }
    }
}
