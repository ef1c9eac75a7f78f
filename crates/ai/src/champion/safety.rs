//! One scale for what the search and the tables say of a move: 0 is no hope, and 1 is no danger in
//! sight. A difference of 0.01 stands for about one more lost game in a hundred.

use arena2048_game::agent::Analysis;
use arena2048_game::rules::{Direction, Grid};

use super::slope::Slope;

/// A table fails when a wall moves, which a roomy board survives. This is a rough guess at how often
/// a failure loses the game, by the number of [`LARGE`] tiles.
const FATAL_SHARE: [f64; 7] = [0.001, 0.003, 0.01, 0.05, 0.2, 0.5, 1.0];
const LARGE: u64 = 512;

/// `searched` is by `slope`, and `chances` are a table's. The table's move is the best, and each
/// other move is as safe as the more worried of the two says.
pub(super) fn safety(
    grid: &Grid,
    slope: &Slope,
    searched: Analysis,
    chances: Option<Analysis>,
) -> Analysis {
    let found = searched.values.into_iter().flatten();
    let highest = (found.filter(|value| value.is_finite())).fold(slope.tidy_value(), f64::max);
    let by_search =
        |value: f64| ((value - slope.loss()) / (highest - slope.loss())).clamp(0.0, 1.0);

    let large = grid.tiles().filter(|(_, tile)| tile.value() >= LARGE);
    let fatal_share = FATAL_SHARE[large.count().min(FATAL_SHARE.len() - 1)];
    let by_table = |chance: f64| 1.0 - fatal_share * (1.0 - chance);

    let rate = |direction: Direction| {
        let chance = chances.and_then(|chances| chances.value(direction));
        Some(by_search(searched.value(direction)?).min(chance.map_or(1.0, by_table)))
    };
    let best = chances.unwrap_or(searched).best();
    let best_value = best.and_then(rate).unwrap_or(0.0);
    Analysis {
        best,
        values: Direction::ALL.map(|direction| Some(rate(direction)?.min(best_value))),
        ..searched
    }
}
