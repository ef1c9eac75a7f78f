//! The trials of a tuning: their scores round by round, and where each option was searched.

use super::axis::{Axis, extent};
use super::canvas::{self, Anchor, Canvas, LINE};
use super::style::{STYLE, WIDE};
use crate::report::words;

const PANEL: (f64, f64) = (WIDE / 2.0, 230.0);

/// Each value comes as its share of the way through the range, and its text.
pub struct SearchedOption {
    pub key: String,
    pub labels: Vec<(f64, String)>,
    pub best: (f64, String),
    /// One for each trial.
    pub shares: Vec<f64>,
}

/// A chart that stands alone. `scores` has the round and the mean score of each trial, in order.
pub fn tuning_chart(scores: &[(u64, f64)], options: &[SearchedOption]) -> String {
    let rows = (options.len() + 1).div_ceil(2);
    let mut canvas = Canvas::new(WIDE, PANEL.1 * rows as f64);
    let rounds = scores.last().map_or(1, |&(round, _)| round) as f64;
    let xs = |panel: &Panel| Vec::from_iter(scores.iter().map(|it| panel.rounds.at(it.0 as f64)));

    let panel = Panel::draw(
        &mut canvas,
        0,
        rounds,
        "The mean score of each trial, and of each round",
    );
    let [_, highest] = extent(scores.iter().map(|it| it.1).chain([1.0]));
    let axis = Axis::linear(0.0, highest, [panel.bottom, panel.top]);
    for tick in axis.ticks(5) {
        panel.mark(&mut canvas, axis.at(tick), &words::round_number(tick));
    }
    dots(
        &mut canvas,
        xs(&panel),
        scores.iter().map(|it| axis.at(it.1)),
    );
    let means = scores.chunk_by(|a, b| a.0 == b.0).map(|round| {
        let mean = round.iter().map(|it| it.1).sum::<f64>() / round.len() as f64;
        (panel.rounds.at(round[0].0 as f64), axis.at(mean))
    });
    canvas.line("orange", 2.0, &Vec::from_iter(means));

    for (index, option) in (1..).zip(options) {
        let title = format!("{}: the line is at {}", option.key, option.best.1);
        let panel = Panel::draw(&mut canvas, index, rounds, &title);
        let y_of = |share: f64| panel.bottom + share * (panel.top - panel.bottom);
        for (share, label) in &option.labels {
            panel.mark(&mut canvas, y_of(*share), label);
        }
        dots(
            &mut canvas,
            xs(&panel),
            option.shares.iter().map(|&share| y_of(share)),
        );
        canvas.line(
            "orange",
            2.0,
            &panel.sides.map(|x| (x, y_of(option.best.0))),
        );
    }
    canvas.to_svg("Trials", Some(STYLE))
}

struct Panel {
    rounds: Axis,
    sides: [f64; 2],
    top: f64,
    bottom: f64,
}

impl Panel {
    /// Draws the title and the axis of rounds.
    fn draw(canvas: &mut Canvas, index: usize, rounds: f64, title: &str) -> Self {
        let (x, y) = (PANEL.0 * (index % 2) as f64, PANEL.1 * (index / 2) as f64);
        let (sides, top, bottom) = ([x + 80.0, x + PANEL.0 - 20.0], y + 34.0, y + PANEL.1 - 46.0);
        let title = canvas::fitted(title, sides[1] - sides[0]);
        canvas.text("ink strong", Anchor::Start, (sides[0], y + LINE), &title);
        let rounds = Axis::linear(0.0, rounds.max(6.0), sides);
        rounds.draw_below(canvas, [top, bottom + 4.0], "Round", words::round_number);
        Self {
            rounds,
            sides,
            top,
            bottom,
        }
    }

    fn mark(&self, canvas: &mut Canvas, y: f64, label: &str) {
        canvas.line("grid", 1.0, &self.sides.map(|x| (x, y)));
        let label = canvas::fitted(label, 72.0);
        canvas.text("faint", Anchor::End, (self.sides[0] - 6.0, y), &label);
    }
}

/// They are one shape, so that thousands stay small.
fn dots(canvas: &mut Canvas, xs: Vec<f64>, ys: impl Iterator<Item = f64>) {
    let square = |(x, y): (f64, f64)| ((x - 1.25, y - 1.25), (2.5, 2.5));
    canvas.boxes(
        "blue",
        0.55,
        &Vec::from_iter(xs.into_iter().zip(ys).map(square)),
    );
}
