//! Several training seeds of one method, whose mean varies with the seeds as well as with the deals.

use super::{Estimate, Moments};

/// How the mean of a pool varies with the choice of its seeds.
#[derive(Clone, Copy, Debug)]
pub struct SeedSpread {
    /// The variance of the pool's mean, judged by the seeds' means alone.
    between: f64,
    /// The part of `between` that comes from the luck of single games. An estimate from the games
    /// counts that luck too, so it is taken out once.
    within: f64,
    /// The degrees of freedom: one fewer than the seeds.
    freedom: f64,
}

impl SeedSpread {
    /// From the scores of each seed. `None` unless two have games.
    pub(crate) fn of(seeds: &[Moments]) -> Option<Self> {
        let seeds = Vec::from_iter(seeds.iter().filter(|seed| seed.count > 0.0));
        let sum = |term: &dyn Fn(&Moments) -> f64| seeds.iter().map(|seed| term(seed)).sum::<f64>();
        let (count, games) = (seeds.len() as f64, sum(&|seed| seed.count));
        let mean = sum(&|seed| seed.count * seed.mean) / games;
        // With equal games, `between` is the variance of the seeds' means, divided by their count.
        let weighted_square = |seed: &Moments| (seed.count / games * (seed.mean - mean)).powi(2);
        (count > 1.0).then(|| Self {
            between: count / (count - 1.0) * sum(&weighted_square),
            within: sum(&|seed| seed.squares) / (games - count).max(1.0) / games,
            freedom: count - 1.0,
        })
    }
}

impl Estimate {
    /// For an estimate from games alone: adds the spread of each pool that it rests on. It then has
    /// the degrees of freedom of the pool with fewest seeds.
    pub(crate) fn over_seeds(self, pools: &[Option<SeedSpread>]) -> Self {
        let pools = || pools.iter().flatten();
        let between: f64 = pools().map(|pool| pool.between).sum();
        let within: f64 = pools().map(|pool| pool.within).sum();
        if pools().next().is_none() {
            return self;
        }
        Self {
            error: (between + (self.error.powi(2) - within).max(0.0)).sqrt(),
            freedom: pools()
                .map(|pool| pool.freedom)
                .fold(self.freedom, f64::min),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Rng;

    use super::*;

    /// Of mean 0 and variance 1.
    fn noise(rng: &mut Rng) -> f64 {
        (0..12).map(|_| rng.fraction()).sum::<f64>() - 6.0
    }

    /// The share of intervals that hold the true mean, given the deviations of the three effects.
    fn coverage(seeds: usize, [of_seed, of_deal, of_game]: [f64; 3]) -> f64 {
        let (mut rng, trials) = (Rng::new(seeds as u64), 1000);
        let mut covers = || {
            let deals = [(); 20].map(|()| of_deal * noise(&mut rng));
            let mut play = |_| {
                let skill = of_seed * noise(&mut rng);
                deals.map(|luck| skill + luck + of_game * noise(&mut rng))
            };
            let scores = Vec::from_iter((0..seeds).map(&mut play));
            let by_seed = Vec::from_iter(scores.iter().map(|own| Moments::of(own.iter().copied())));
            let on_deal =
                |deal: usize| scores.iter().map(|own| own[deal]).sum::<f64>() / seeds as f64;
            let by_games = Moments::of((0..deals.len()).map(on_deal))
                .estimate()
                .unwrap();
            let interval = by_games.over_seeds(&[SeedSpread::of(&by_seed)]).interval();
            interval.low <= 0.0 && 0.0 <= interval.high
        };
        (0..trials).filter(|_| covers()).count() as f64 / trials as f64
    }

    #[test]
    fn the_interval_covers_whichever_effect_is_largest() {
        for seeds in [2, 3, 10] {
            for effects in [
                [3.0, 0.0, 1.0],
                [0.3, 0.3, 1.0],
                [0.0, 0.0, 1.0],
                [0.0, 1.0, 0.0],
            ] {
                let covered = coverage(seeds, effects);
                assert!(covered > 0.93, "{seeds} {effects:?}: {covered}");
            }
        }
        assert!(coverage(5, [3.0, 0.0, 1.0]) < 0.97);
    }
}
