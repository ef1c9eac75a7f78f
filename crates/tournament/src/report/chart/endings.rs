//! Where games end: each Player's chance of losing in each stage, once it is there.

use std::collections::BTreeSet;

use super::Figure;
use super::canvas::{self, Anchor, LINE};
use super::player_rows::{PlayerRows, Shade};
use crate::report::{Standing, words};
use crate::stats::{Interval, Stage};

/// The pixels that a column needs for `100–100`.
const LEAST_WIDTH: f64 = 48.0;

fn shade(chance: f64) -> Shade {
    ("orange", chance)
}

pub(super) fn figure(players: &[Standing]) -> Option<Figure> {
    let with_losses = players.iter().flat_map(|it| it.totals.endings.stages());
    let with_losses = BTreeSet::from_iter(with_losses);
    let (first, last) = (*with_losses.first()?, *with_losses.last()?);
    let mut stages = Vec::from_iter(first.onward().take_while(|&stage| stage <= last));
    let (rows, mut canvas) = PlayerRows::with_room(players, LEAST_WIDTH * stages.len() as f64);
    let room = ((rows.right - rows.left) / LEAST_WIDTH) as usize;
    stages.drain(..stages.len().saturating_sub(room));

    // The second tile goes on a line of its own, so that long labels fit.
    let cells = rows.columns(&mut canvas, stages.len(), "", |column| {
        stages[column].largest.to_string()
    });
    for (column, Stage { largest, .. }) in (0..).zip(&stages).filter(|(_, it)| it.has_half) {
        let under = (cells.centre(0, column).0, rows.bottom() + 10.0 + LINE);
        let half = canvas::fitted(&format!("+{}", largest.value() / 2), cells.size.0);
        canvas.text("faint", Anchor::Middle, under, &half);
    }

    let mut risks = Vec::new();
    for (row, player) in players.iter().enumerate() {
        let risk = |(column, &stage)| Some((row, column, player.totals.endings.risk(stage)?));
        risks.extend(stages.iter().enumerate().filter_map(risk));
    }
    let shades = (risks.iter()).map(|&(row, column, risk)| (row, column, shade(risk.chance())));
    cells.shade(&mut canvas, shades);
    if !rows.fits_text() {
        cells.add_key(&mut canvas, "lost there", shade);
        rows.add_tooltips(&mut canvas);
        risks.clear();
    }
    let fits_interval = rows.height >= 2.0 * LINE - 4.0;
    for (row, column, risk) in risks {
        let (lost, reached) = (
            words::grouped(risk.lost),
            words::counted(risk.reached, "game"),
        );
        let interval = risk.interval();
        let hint = format!(
            "{lost} of {reached}; {}",
            words::rate_interval(Some(interval))
        );
        canvas.with_tooltip(&hint, |canvas| {
            let (x, mut y) = cells.centre(row, column);
            if fits_interval && risk.lost > 0 {
                canvas.text(
                    "ink small",
                    Anchor::Middle,
                    (x, y + 6.0),
                    &in_percent(interval),
                );
                y -= 6.0;
            }
            let colour = if risk.lost > 0 { "ink" } else { "faint" };
            canvas.text(
                colour,
                Anchor::Middle,
                (x, y),
                &words::percent(risk.chance()),
            );
        });
    }
    let caption = "Of the games that came to a stage, the share that was lost there, with its 95% \
                   interval. A stage is the largest tile, and then that with its half beside it.";
    Some(Figure::new("endings", "Where games end", caption, canvas))
}

fn in_percent(Interval { low, high }: Interval) -> String {
    format!("{}–{}", (100.0 * low).floor(), (100.0 * high).ceil())
}
