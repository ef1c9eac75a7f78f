//! Every Player against every other.

use super::Figure;
use super::canvas::Anchor;
use super::player_rows::{PlayerRows, Shade};
use crate::report::{Pair, Standing, words};

/// The pixels that a cell needs for `100%`.
const LEAST_WIDTH: f64 = 36.0;

fn shade(share: f64) -> Shade {
    (
        if share < 0.5 { "orange" } else { "blue" },
        (2.0 * share - 1.0).abs(),
    )
}

/// `None` for one Player, and for so many that not all pairs were compared.
pub(super) fn figure(pairs: &[Pair], players: &[Standing]) -> Option<Figure> {
    let count = players.len();
    Pair::find(pairs, count.checked_sub(2)?, count - 1)?;
    let (rows, mut canvas) = PlayerRows::new(players);
    let cells = rows.columns(&mut canvas, count, "Rival, by place", |place| {
        (place + 1).to_string()
    });

    let matchup = |(row, column): (usize, usize)| {
        let pair = Pair::find(pairs, row.min(column), row.max(column))?;
        let share = pair.difference.win_share?;
        Some((
            row,
            column,
            if row < column { share } else { 1.0 - share },
            pair,
        ))
    };
    let places = (0..count).flat_map(|row| (0..count).map(move |column| (row, column)));
    let matchups = places.filter_map(matchup);
    cells.shade(
        &mut canvas,
        matchups
            .clone()
            .map(|(row, column, share, _)| (row, column, shade(share))),
    );

    let mut caption =
        "How often the Player of the row outscores that of the column; a draw counts half."
            .to_owned();
    if rows.fits_text() && cells.size.0 >= LEAST_WIDTH {
        caption += " In bold, their mean scores are shown to differ.";
        for (row, column, share, pair) in matchups {
            let style = if pair.verdict().is_some() {
                "ink strong"
            } else {
                "ink"
            };
            canvas.with_tooltip(&difference(players, pair), |canvas| {
                canvas.text(
                    style,
                    Anchor::Middle,
                    cells.centre(row, column),
                    &words::percent(share),
                );
            });
        }
    } else {
        cells.add_key(&mut canvas, "won by the row", shade);
        rows.add_tooltips(&mut canvas);
    }
    Some(Figure::new("head-to-head", "Head to head", caption, canvas))
}

fn difference(players: &[Standing], pair: &Pair) -> String {
    let [a, b] = [pair.a, pair.b].map(|place| words::name(players[place].player()));
    let gap = pair.difference.mean.map(words::gap).unwrap_or_default();
    let interval = pair
        .difference
        .interval
        .map(|ends| format!(" ({})", words::span(ends)));
    format!("{a} minus {b}: {gap}{}", interval.unwrap_or_default())
}
