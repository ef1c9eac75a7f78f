//! Strength against time per move.

use super::Figure;
use super::axis::{Axis, extent};
use super::canvas::{self, Anchor, Canvas, Point};
use super::mean_score::{interval_ends, mean_with_ends, tooltip};
use super::style::{NARROW, SERIES, WIDE};
use crate::report::{Standing, words};

/// Left, top, right and bottom.
type Area = [f64; 4];

/// `None` unless two Players have times.
pub(super) fn figure(players: &[Standing]) -> Option<Figure> {
    let with_time = |player| {
        Some((
            player,
            Standing::mean_turn_ms(player).filter(|&ms| ms > 0.0)?,
        ))
    };
    let timed: Vec<(&Standing, f64)> = players.iter().filter_map(with_time).collect();
    timed.get(1)?;
    let (width, height) = if timed.len() > 8 {
        (WIDE, 440.0)
    } else {
        (NARROW, 290.0)
    };
    let mut canvas = Canvas::new(width, height);

    let mut kinds: Vec<_> = timed
        .iter()
        .map(|(player, _)| player.profile.kind.clone())
        .collect();
    kinds.sort();
    kinds.dedup();
    // Kinds get no colours if the points are few enough to label, or the kinds too many to colour.
    if timed.len() <= 8 || !(2..=SERIES.len()).contains(&kinds.len()) || kinds[0].is_empty() {
        kinds.clear();
    }
    let top = 10.0 + canvas.legend((64.0, 0.0), &kinds);
    let plot @ [left, _, right, bottom] = [64.0, top, width - 20.0, height - 42.0];
    let [quickest, slowest] = extent(timed.iter().map(|&(_, ms)| ms));
    let x_axis = Axis::log(quickest, slowest, [left, right]);
    let y_axis = Axis::of_scores(
        timed.iter().map(|&(player, _)| player),
        interval_ends,
        [bottom, top],
    );
    y_axis.draw_left(&mut canvas, [left, right], "Mean score");
    x_axis.draw_below(&mut canvas, [top, bottom], "Time per move", |ms| {
        words::time(ms).replace(".0", "")
    });

    let point =
        |&(player, ms): &(&Standing, f64)| (x_axis.at(ms), y_axis.at(mean_with_ends(player)[1]));
    let points: Vec<_> = timed.iter().map(point).collect();
    let frontier = frontier(&timed);
    let mut steps = vec![points[0]];
    for pair in frontier.windows(2) {
        let (slower, quicker) = (points[pair[0]], points[pair[1]]);
        steps.extend([(slower.0, quicker.1), quicker]);
    }
    canvas.line("faint", 0.75, &steps);

    let radius = if timed.len() > 48 { 3.0 } else { 4.0 };
    for (&(player, ms), &(x, y)) in timed.iter().zip(&points).rev() {
        let series = kinds
            .iter()
            .position(|kind| *kind == player.profile.kind)
            .unwrap_or(0);
        canvas.with_tooltip(
            &format!("{}, {} a move", tooltip(player), words::time(ms)),
            |canvas| {
                canvas.line(
                    SERIES[series],
                    1.0,
                    &interval_ends(player).map(|end| (x, y_axis.at(end))),
                );
                canvas.marker(series, radius, (x, y));
            },
        );
    }

    // Points on the frontier are labelled first, while there is most space.
    let mut taken: Vec<Area> = points
        .iter()
        .map(|&(x, y)| [x - 4.0, y - 4.0, x + 4.0, y + 4.0])
        .collect();
    let upright = |(&(player, _), &(x, _)): (&(&Standing, f64), &Point)| {
        let [low, high] = interval_ends(player).map(|end| y_axis.at(end));
        [x, high, x, low]
    };
    let mut lines: Vec<Area> = timed.iter().zip(&points).map(upright).collect();
    lines.extend(
        steps
            .windows(2)
            .map(|ends| [ends[1].0, ends[0].1, ends[0].0, ends[1].1]),
    );
    let others = (0..timed.len()).filter(|index| timed.len() <= 24 && !frontier.contains(index));
    for index in frontier.iter().copied().chain(others) {
        let name = canvas::fitted(timed[index].0.player(), 0.45 * width);
        let clear_of =
            |areas: &[Area]| free_area(points[index], canvas::text_width(&name), plot, areas);
        if let Some(area) = clear_of(&[&taken[..], &lines].concat()).or_else(|| clear_of(&taken)) {
            let y = (area[1] + area[3]) / 2.0;
            if area[0] < points[index].0 {
                canvas.text("ink", Anchor::End, (area[2], y), &name)
            } else {
                canvas.text("ink", Anchor::Start, (area[0], y), &name)
            }
            taken.push(area);
        }
    }
    let caption =
        "Means with 95% intervals. The steps join the Players that no faster one outscores.";
    Some(Figure::new(
        "speed",
        "Strength against time",
        caption,
        canvas,
    ))
}

/// The indices of the Players that are faster than all who scored more. `timed` is sorted from the
/// best score down.
fn frontier(timed: &[(&Standing, f64)]) -> Vec<usize> {
    let mut quickest = f64::INFINITY;
    let is_quickest_yet = |&index: &usize| {
        let is_quicker = timed[index].1 < quickest;
        quickest = quickest.min(timed[index].1);
        is_quicker
    };
    (0..timed.len()).filter(is_quickest_yet).collect()
}

/// A place for a label beside a point, within `plot` and clear of all that is `taken`.
fn free_area((x, y): Point, width: f64, plot: Area, taken: &[Area]) -> Option<Area> {
    let (before, after) = (x - 7.0 - width, x + 7.0);
    let corners = [
        (before, -9.0),
        (after, -9.0),
        (after, 10.0),
        (before, 10.0),
        (before, 0.0),
        (after, 0.0),
    ];
    let overlap = |a: &Area, b: &Area| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
    let is_within = |a: &Area| {
        a[0] >= plot[0] && a[2] <= plot[2] + 20.0 && a[1] >= plot[1] - 10.0 && a[3] <= plot[3]
    };
    let mut areas = corners
        .into_iter()
        .map(|(left, down)| [left, y + down - 6.0, left + width, y + down + 6.0]);
    areas.find(|area| is_within(area) && !taken.iter().any(|other| overlap(area, other)))
}
