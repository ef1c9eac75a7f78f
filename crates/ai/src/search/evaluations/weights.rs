//! The weights of `shape`, each of which is an option.
#![warn(missing_docs)]

use std::ops::RangeInclusive;

use arena2048_game::options::Options;

/// With these, every sum fits an `f32` whatever the tiles.
const LARGEST_WEIGHT: f64 = 1e9;
const LARGEST_POWER: f64 = 8.0;

/// Gives each weight a field, a default and an option, all from one line.
macro_rules! weights {
    ($($kind:ident $name:ident = $default:literal, $help:literal;)*) => {
        /// The weights of [`Shape`](super::Shape). A tile's *rank* is 1 for a 2 and 11 for a 2048.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct ShapeWeights {
            $(#[doc = concat!("The ", $help, ".")] pub $name: f64,)*
        }

        impl Default for ShapeWeights {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl ShapeWeights {
            /// Declares and reads every weight, with these as the defaults.
            pub(super) fn overridden_by(self, options: &mut Options) -> Self {
                Self { $($name: WeightKind::$kind.read(options, stringify!($name), self.$name, $help),)* }
            }

            pub(super) fn clamped(self) -> Self {
                Self { $($name: WeightKind::$kind.clamp(self.$name),)* }
            }
        }
    };
}

weights! {
    Weight empty_weight = 2500.0, "reward for an empty cell";
    Weight merge_weight = 7000.0, "reward for two tiles that can merge";
    Weight merge_mass_weight = 4.0, "further reward for such a pair, by its mass";
    Weight monotonicity_weight = 400.0, "cost of height against an outer line's slope";
    Weight inner_monotonicity_weight = 500.0, "cost of height against an inner line's slope";
    Weight smoothness_weight = 50.0, "cost of each rank between neighbouring tiles";
    Weight mass_weight = 28.0, "cost of a tile, by its mass";
    Weight largest_weight = 0.0, "reward for an outer line's largest tile in a corner, by its mass";
    Weight loss_weight = 7000.0, "cost of losing, by the height of the largest tile";
    Power height_power = 2.55, "power of its rank that is a tile's height";
    Power mass_power = 3.0, "power of its rank that is a tile's mass";
    Gap margin = 100000.0, "least gap below the best slide at which expectimax sets one aside; 0 is off";
}

impl ShapeWeights {
    /// Weights that care far more for the order of the large tiles. A shallow search loses by that,
    /// and a deep one gains. They follow those that nneonneo/2048-ai found for like features.
    pub fn steep() -> Self {
        Self {
            empty_weight: 270.0,
            merge_weight: 1400.0,
            merge_mass_weight: 0.0,
            monotonicity_weight: 47.0,
            inner_monotonicity_weight: 47.0,
            smoothness_weight: 0.0,
            mass_weight: 11.0,
            loss_weight: 40.0,
            height_power: 4.0,
            mass_power: 3.5,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy)]
enum WeightKind {
    Weight,
    Power,
    Gap,
}

impl WeightKind {
    fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Weight => -LARGEST_WEIGHT..=LARGEST_WEIGHT,
            Self::Power => 0.0..=LARGEST_POWER,
            Self::Gap => 0.0..=f64::MAX,
        }
    }

    fn clamp(self, value: f64) -> f64 {
        let (low, high) = self.range().into_inner();
        if value.is_nan() {
            0.0
        } else {
            value.clamp(low, high)
        }
    }

    fn read(self, options: &mut Options, name: &str, default: f64, help: &str) -> f64 {
        let value = match self {
            // Its bound is checked apart, to keep it out of every line that lists a weight.
            Self::Weight => options.number(name, default, .., help),
            Self::Power => options.number(name, default, self.range(), help),
            Self::Gap => options.number(name, default, 0.0.., help),
        };
        if !self.range().contains(&value) {
            let (low, high) = self.range().into_inner();
            let expected = format!("a number from {low:e} to {high:e}");
            options.reject(name, format!("expected {expected}, found {value:e}"));
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wild_weights_count_as_the_nearest_that_an_option_accepts() {
        let mut weights = ShapeWeights::steep();
        assert_eq!(weights.clamped(), weights);
        (weights.empty_weight, weights.mass_weight) = (f64::NAN, f64::NEG_INFINITY);
        (weights.height_power, weights.margin) = (100.0, -1.0);
        let tame = weights.clamped();
        assert_eq!((tame.empty_weight, tame.mass_weight), (0.0, -1e9));
        assert_eq!((tame.height_power, tame.margin), (8.0, 0.0));
    }
}
