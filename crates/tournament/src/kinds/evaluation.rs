//! From an evaluation to a kind of Player.
#![warn(missing_docs)]

use std::sync::Arc;

use arena2048_ai::search::{Evaluation, Expectimax, Limit, MinChance, Minimax};
use arena2048_game::agent::Player;
use arena2048_game::options::Options;

use crate::kinds::Kind;

#[derive(Clone, Copy)]
enum Algorithm {
    Expectimax,
    Minimax,
}

impl Kind {
    /// A kind of Player that searches with the [`Evaluation`] that `setup` returns. Besides the
    /// options that `setup` reads, it takes `search` (`expectimax` or `minimax`), `depth`,
    /// `think_ms`, `threads` and `min_chance`. All the games of an entrant share one evaluation.
    ///
    /// ```
    /// use arena2048::prelude::*;
    ///
    /// let kind = Kind::evaluation("Keeps cells free", |options| {
    ///     let weight = options.number("weight", 1.0, .., "worth of an empty cell");
    ///     move |grid: &Grid| weight * grid.empty_cells().len() as f64
    /// });
    /// ```
    pub fn evaluation<E: Evaluation + 'static>(
        description: &str,
        setup: impl Fn(&mut Options) -> E + Send + Sync + 'static,
    ) -> Self {
        Self::player(description, move |options| {
            let searches = [
                ("expectimax", Algorithm::Expectimax),
                ("minimax", Algorithm::Minimax),
            ];
            let search = options.choice("search", &searches, "expect random tiles, or the worst");
            let limit = Limit::from_options(options);
            let min_chance = MinChance::from_options(options);
            let evaluation = Arc::new(setup(options));
            move || -> Box<dyn Player> {
                let evaluation = Arc::clone(&evaluation);
                match search {
                    Algorithm::Expectimax => {
                        Box::new(Expectimax::new(evaluation, limit).min_chance(min_chance))
                    }
                    Algorithm::Minimax => Box::new(Minimax::new(evaluation, limit)),
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use arena2048_game::rules::Grid;

    use super::*;

    #[test]
    fn an_evaluation_gets_the_options_of_a_search() {
        let kind = Kind::evaluation("", |options| {
            let weight = options.number("weight", 1.0, .., "");
            move |_: &Grid| weight
        });
        let names = [
            "search",
            "depth",
            "think_ms",
            "threads",
            "min_chance",
            "weight",
        ];
        assert_eq!(kind.default_options().names(), names);
    }
}
