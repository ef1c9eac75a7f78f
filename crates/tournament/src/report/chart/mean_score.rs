//! A Player's mean score and its interval, as charts show them.

use crate::report::Standing;
use crate::report::words::{name, score, span};

/// The low end of the interval, the mean and the high end. Charts get only Players with games.
pub(super) fn mean_with_ends(standing: &Standing) -> [f64; 3] {
    let mean = standing.mean_score().unwrap_or(0.0);
    let ends = standing.interval;
    ends.map_or([mean; 3], |ends| [ends.low, mean, ends.high])
}

/// What hovering over a Player shows.
pub(super) fn tooltip(standing: &Standing) -> String {
    let [_, mean, _] = mean_with_ends(standing);
    let interval = standing.interval.map(|ends| format!(" ({})", span(ends)));
    let (player, interval) = (name(standing.player()), interval.unwrap_or_default());
    format!("{player}: mean {}{interval}", score(mean))
}

/// The ends of a Player's interval.
pub(super) fn interval_ends(standing: &Standing) -> [f64; 2] {
    let [low, _, high] = mean_with_ends(standing);
    [low, high]
}
