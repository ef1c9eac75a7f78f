//! Each Player's scores: how they are spread, and their mean.

use super::Figure;
use super::axis::Axis;
use super::canvas::{Canvas, Point};
use super::mean_score::{interval_ends, mean_with_ends};
use super::player_rows::PlayerRows;
use crate::report::{Standing, words};

/// With fewer games than this, a smooth curve would show more than is known.
const FEWEST_FOR_DENSITY: usize = 20;

pub(super) fn distributions(players: &[Standing]) -> Figure {
    let (rows, mut canvas) = PlayerRows::new(players);
    let five = |player: &Standing| player.five_scores.unwrap_or_default();
    let ends = |player: &Standing| [five(player)[0], five(player)[4]];
    let axis = Axis::of_scores(players.iter(), ends, [rows.left, rows.right]);
    axis.draw_below(
        &mut canvas,
        [rows.top(0), rows.bottom()],
        "Score",
        words::round_number,
    );

    for (row, player) in players.iter().enumerate() {
        let y = rows.middle(row);
        if rows.fits_text() {
            let xs: Vec<_> = player.outline.iter().map(|&score| axis.at(score)).collect();
            draw_spread(&mut canvas, &xs, y, 0.45 * rows.height);
        }
        let [lowest, low, median, high, highest] = five(player).map(|score| axis.at(score));
        let thickness = (0.75 * rows.height).min(5.0);
        canvas.line("sky", 1.0, &[(lowest, y), (highest, y)]);
        canvas.line("blue", thickness, &[(low, y), (high, y)]);
        let reach = (rows.height / 2.0).min(6.0);
        canvas.line("ink", 2.0, &[(median, y - reach), (median, y + reach)]);
    }
    rows.add_tooltips(&mut canvas);
    let caption = "The line runs from the lowest score to the highest, the bar holds the middle \
                   half, and the tick is the median.";
    Figure::new("scores", "Score distributions", caption, canvas)
}

/// A violin around the height `y`, or with few games a tick for each. `xs` are in order.
fn draw_spread(canvas: &mut Canvas, xs: &[f64], y: f64, reach: f64) {
    if xs.len() < FEWEST_FOR_DENSITY {
        let ticks: Vec<_> = xs
            .iter()
            .map(|x| ((x - 0.75, y - reach / 2.0), (1.5, reach)))
            .collect();
        return canvas.boxes("sky", 0.9, &ticks);
    }
    let (first, last) = (xs[0], xs[xs.len() - 1]);
    // Narrower than Silverman's rule, since scores form a separate peak for each largest tile.
    let middle_half = xs[xs.len() * 3 / 4] - xs[xs.len() / 4];
    let bandwidth = (0.4 * middle_half * (xs.len() as f64).powf(-0.2)).max(2.0);
    let steps = ((last - first) / 3.0).clamp(1.0, 120.0) as u32;
    let density = |step: u32| {
        let at = first + (last - first) * f64::from(step) / f64::from(steps);
        let kernel = |x: &f64| (-((x - at) / bandwidth).powi(2) / 2.0).exp();
        (at, xs.iter().map(kernel).sum())
    };
    let curve: Vec<Point> = (0..=steps).map(density).collect();
    let peak = curve.iter().map(|&(_, height)| height).fold(0.0, f64::max);
    let side = |sign: f64| {
        curve
            .iter()
            .map(move |&(x, height)| (x, y + sign * reach * height / peak))
    };
    canvas.area(
        "sky",
        0.4,
        &side(-1.0).chain(side(1.0).rev()).collect::<Vec<_>>(),
    );
}

pub(super) fn means(players: &[Standing]) -> Figure {
    let (rows, mut canvas) = PlayerRows::new(players);
    let axis = Axis::of_scores(players.iter(), interval_ends, [rows.left, rows.right]);
    let title = "Mean score, with 95% interval";
    axis.draw_below(
        &mut canvas,
        [rows.top(0), rows.bottom()],
        title,
        words::round_number,
    );
    for (row, player) in players.iter().enumerate() {
        let ([low, mean, high], y) = (mean_with_ends(player).map(|x| axis.at(x)), rows.middle(row));
        canvas.line("blue", 2.0, &[(low, y), (high, y)]);
        canvas.dot("blue", (rows.height / 2.0).min(3.5), (mean, y));
    }
    rows.add_tooltips(&mut canvas);
    Figure::new("means", "Mean scores", "", canvas)
}
