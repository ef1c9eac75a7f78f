//! A Player's opinion of a grid, in words.

use arena2048_game::rules::{Direction, Grid};
use arena2048_tournament::report::words::{self, grouped};

use super::board;
use super::style::HEADING;
use super::table::{self, Align};
use crate::live::{Advice, Frame};

/// The grid as it was understood.
pub(crate) fn plain_grid(grid: Grid) -> String {
    board::plain(&Frame::of(grid))
}

/// Each legal move with its value, and the best.
pub(crate) fn suggestion(advice: &Advice) -> String {
    let ranking = advice.ranking();
    let is_risky = |&direction: &Direction| advice.risk(direction) > Some(0.0);
    let columns = match (advice.analysis, ranking.iter().any(is_risky)) {
        (None, _) => 2,
        (Some(_), false) => 3,
        (Some(_), true) => 4,
    };
    let header = [
        ("move", Align::Left),
        ("points", Align::Right),
        ("value", Align::Right),
        ("risk of losing", Align::Right),
    ];
    let row = |&direction: &Direction| {
        let cells = [
            direction.to_string(),
            grouped(advice.grid.slide(direction).points()),
            value(advice, direction).unwrap_or_default(),
            words::percent(advice.risk(direction).unwrap_or(0.0)),
        ];
        cells[..columns].to_vec()
    };
    let rows: Vec<_> = ranking.iter().map(row).collect();
    let table = table::render(&header[..columns], &rows, 0);

    let depth = advice.depth().map(|depth| format!(" (depth {depth})"));
    let (best, player, depth) = (advice.best, &advice.player, depth.unwrap_or_default());
    format!("{table}\nbest: {HEADING}{best}{HEADING:#}, says {player}{depth}\n")
}

/// The best move and the values, in one line.
pub(super) fn hint(advice: &Advice) -> String {
    let rated = |direction| Some(format!("{direction} {}", value(advice, direction)?));
    let values: Vec<_> = advice.ranking().into_iter().filter_map(rated).collect();
    let hint = format!("Hint: {} would go {}", advice.player, advice.best);
    if values.is_empty() {
        format!("{hint}.")
    } else {
        format!("{hint} ({}).", values.join(", "))
    }
}

/// Evaluations come on any scale, so if all of a turn's values are small, they keep more decimals.
fn value(advice: &Advice, direction: Direction) -> Option<String> {
    let all = advice.ranking().into_iter().flat_map(|it| advice.value(it));
    let largest = all
        .filter(|it| it.is_finite())
        .map(f64::abs)
        .fold(0.0, f64::max);
    Some(match advice.value(direction)? {
        f64::INFINITY => "wins".to_owned(),
        f64::NEG_INFINITY => "loses".to_owned(),
        value if largest >= 1e15 => format!("{value:.4e}"),
        value if largest >= 100.0 => format!("{value:.1}"),
        value => format!("{value:.4}"),
    })
}
