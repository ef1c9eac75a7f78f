//! Score against each swept option.
//!
//! A sweep is recognised by the names of its entrants, like `minimax depth=2 evaluation=corner`. So
//! it is found in a bare CSV too, and entrants that merely have different options, as those of a
//! class do, are not mistaken for one.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::canvas::{self, Anchor, Canvas, LINE};
use super::mean_score::{interval_ends, mean_with_ends, tooltip};
use super::style::{NARROW, SERIES};
use super::{Figure, selection};
use crate::report::{Leaderboard, Standing, words};

const MOST_CHARTS: usize = 12;

/// The Players that differ in one option alone, each with its value. The best comes first.
pub(super) type Series<'a> = Vec<(&'a str, &'a Standing)>;

pub(super) fn figures(players: &[Standing]) -> Vec<Figure> {
    let swept = players.iter().map(|row| {
        let run = row.player().strip_prefix(&row.profile.name);
        (&*row.profile.name, run.unwrap_or_default().to_owned(), row)
    });
    let advice = "The best score of a sweep is partly luck, so confirm it with compare.";
    figures_of(swept, "score", advice)
}

/// The scores of the best `most` Players against each sweep of Computers, under one set of `rules`.
pub(in crate::report) fn computer_sweeps(
    boards: &[Leaderboard],
    rules: &str,
    most: usize,
) -> Vec<Figure> {
    let boards = boards.iter().filter(|board| board.rules() == rules);
    let mut rows = Vec::from_iter(boards.flat_map(|board| selection::best(board, most)));
    rows.sort_by(|a, b| mean_with_ends(a)[1].total_cmp(&mean_with_ends(b)[1]));
    let swept = rows
        .into_iter()
        .map(|row| (row.computer(), format!(" {}", row.player()), row));
    figures_of(
        swept,
        "the Players' scores",
        "The lowest is the hardest Computer.",
    )
}

/// Each of `swept` is the name of an entrant that may be of a sweep, what else sets its line apart,
/// and its figures. The best come first.
fn figures_of<'a>(
    swept: impl Iterator<Item = (&'a str, String, &'a Standing)>,
    measure: &str,
    advice: &str,
) -> Vec<Figure> {
    // By stem and key, and then by the rest of the name.
    let mut sweeps: BTreeMap<(&str, &str), BTreeMap<String, Series>> = BTreeMap::new();
    for (name, line, row) in swept {
        let (stem, settings) = split_name(name);
        for &(key, value) in &settings {
            let others = settings.iter().filter(|&&(other, _)| other != key);
            let rest: String = others
                .map(|(key, value)| format!(" {key}={value}"))
                .collect();
            let series = sweeps.entry((stem, key)).or_default().entry(rest + &line);
            series.or_default().push((value, row));
        }
    }
    sweeps.retain(|_, all| all.values().any(|series| series.len() > 1));
    let numbered = sweeps.into_iter().zip(1..=MOST_CHARTS);
    let figure = |(((stem, key), all), number): ((_, BTreeMap<_, _>), _)| {
        let title = format!(
            "{}: {measure} against {}",
            words::name(stem),
            words::name(key)
        );
        let mut caption = "Means with 95% intervals.".to_owned();
        if all.len() > SERIES.len() {
            caption += " Each line is one setting of the other options.";
        }
        caption += &format!(" {advice}");
        Figure::new(
            &format!("sweep-{number}"),
            &title,
            caption,
            draw(key, &sorted_values(&all), all.into_iter().collect()),
        )
    };
    numbered.map(figure).collect()
}

/// The stem, and each ` key=value` after it.
fn split_name(name: &str) -> (&str, Vec<(&str, &str)>) {
    let is_key = |word: &str| {
        !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_alphanumeric() || "_-".contains(c))
    };
    let (mut stem, mut settings) = (name, Vec::new());
    for (space, _) in name.rmatch_indices(' ') {
        if let Some(setting) = stem[space + 1..]
            .split_once('=')
            .filter(|(key, _)| is_key(key))
        {
            settings.insert(0, setting);
            stem = &stem[..space];
        }
    }
    (stem, settings)
}

fn sorted_values<'a>(all: &BTreeMap<String, Series<'a>>) -> Vec<&'a str> {
    let mut values = Vec::from_iter(all.values().flatten().map(|&(value, _)| value));
    let number = |value: &str| value.parse().unwrap_or(f64::INFINITY);
    values.sort_by(|a, b| number(a).total_cmp(&number(b)).then(a.cmp(b)));
    values.dedup();
    values
}

/// Draws a line for each named series. The values stand evenly spaced, since a sweep often doubles
/// them or lists words.
pub(super) fn draw(key: &str, values: &[&str], mut all: Vec<(String, Series)>) -> Canvas {
    // If there are too many lines to colour, only the best is coloured.
    let best = |series: &Series| mean_with_ends(series[0].1)[1];
    all.sort_by(|(_, a), (_, b)| best(b).total_cmp(&best(a)));
    let coloured = if all.len() > SERIES.len() {
        1
    } else {
        all.len()
    };
    let names = all[..coloured]
        .iter()
        .map(|(name, _)| name.trim().to_owned());
    let names: Vec<_> = names.filter(|_| all.len() > 1).collect();

    let mut canvas = Canvas::new(NARROW, 290.0);
    let top = 10.0 + canvas.legend((64.0, 0.0), &names);
    canvas.height += (top - 10.0 - LINE).max(0.0);
    let (left, right, bottom) = (64.0, NARROW - 20.0, canvas.height - 42.0);
    let players = all
        .iter()
        .flat_map(|(_, series)| series)
        .map(|&(_, player)| player);
    let y_axis = Axis::of_scores(players, interval_ends, [bottom, top]);
    y_axis.draw_left(&mut canvas, [left, right], "Mean score");

    let step = (right - left) / values.len() as f64;
    let x_of = |index: usize| left + step * (index as f64 + 0.5);
    let longest = values
        .iter()
        .map(|value| canvas::text_width(value))
        .fold(0.0, f64::max);
    let stride = ((longest.min(100.0) + 6.0) / step).ceil();
    // Where there is no room for every label, the best value has one.
    let best_at = values.iter().position(|value| *value == all[0].1[0].0);
    let first = best_at.unwrap_or(0) % stride as usize;
    for (index, value) in values
        .iter()
        .enumerate()
        .skip(first)
        .step_by(stride as usize)
    {
        let label = canvas::fitted(value, stride * step);
        canvas.line(
            "faint",
            1.0,
            &[(x_of(index), bottom), (x_of(index), bottom + 4.0)],
        );
        canvas.text(
            "faint",
            Anchor::Middle,
            (x_of(index), bottom + 13.0),
            &label,
        );
    }
    canvas.line("faint", 1.0, &[(left, bottom), (right, bottom)]);
    let middle = ((left + right) / 2.0, bottom + 14.0 + LINE);
    canvas.text(
        "ink",
        Anchor::Middle,
        middle,
        &canvas::fitted(key, right - left),
    );

    for (number, (_, series)) in all.iter().enumerate().rev() {
        // Side by side, so that intervals do not hide each other.
        let shift = (number.min(coloured - 1) as f64 - (coloured - 1) as f64 / 2.0)
            * (step / 12.0).min(7.0);
        let in_order = values.iter().enumerate().filter_map(|(index, value)| {
            let &(_, player) = series.iter().find(|(own, _)| own == value)?;
            Some((
                player,
                (x_of(index) + shift, y_axis.at(mean_with_ends(player)[1])),
            ))
        });
        let points: Vec<_> = in_order.clone().map(|(_, point)| point).collect();
        if number >= coloured {
            canvas.line("faint", 0.5, &points);
            continue;
        }
        canvas.line(SERIES[number], 1.5, &points);
        for (player, (x, y)) in in_order {
            canvas.with_tooltip(&tooltip(player), |canvas| {
                canvas.line(
                    SERIES[number],
                    1.0,
                    &interval_ends(player).map(|end| (x, y_axis.at(end))),
                );
                canvas.marker(number, (step / 3.0).clamp(1.5, 4.0), (x, y));
            });
        }
    }
    canvas
}
