//! The ratio of two sums over games.

use super::{Estimate, Moments};

/// The sum of the first numbers over that of the second, with one pair for each game. Its error
/// comes from the delta method, so the moves within a game need not be independent.
pub fn ratio_of_sums(pairs: &[(f64, f64)]) -> Option<Estimate> {
    let below = Moments::of(pairs.iter().map(|pair| pair.1))
        .mean()
        .filter(|&mean| mean > 0.0)?;
    let value = Moments::of(pairs.iter().map(|pair| pair.0)).mean()? / below;
    let residuals = pairs
        .iter()
        .map(|(above, own)| (above - value * own) / below);
    Some(Estimate {
        value,
        ..Moments::of(residuals).estimate()?
    })
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Rng;

    use super::*;

    #[test]
    fn the_interval_covers_the_true_ratio_about_as_often_as_it_claims() {
        let mut rng = Rng::new(1);
        let covers = |_: &u32| {
            let pair = |_| {
                let size = 1.0 + 9.0 * rng.fraction();
                (0.6 * rng.fraction() * size, size)
            };
            let interval = ratio_of_sums(&Vec::from_iter((0..50).map(pair)))
                .unwrap()
                .interval();
            (interval.low..interval.high).contains(&0.3)
        };
        let covered = (0..2000).filter(covers).count();
        assert!((1850..1940).contains(&covered), "{covered}");
    }
}
