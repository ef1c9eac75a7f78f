//! An axis: it maps values to pixels, and has ticks at round numbers.

use super::canvas::{Anchor, Canvas, LINE};
use super::mean_score::mean_with_ends;
use crate::report::{Standing, words};

/// The scale is logarithmic once the best Player scores this many times the worst, which a linear
/// scale would hide.
const RATIO_FOR_LOG: f64 = 12.0;

/// The least distance between ticks, in pixels, on a horizontal axis and on a vertical one.
const X_TICK_SPACING: f64 = 64.0;
const Y_TICK_SPACING: f64 = 44.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::report) struct Axis {
    values: [f64; 2],
    pixels: [f64; 2],
    is_log: bool,
}

impl Axis {
    /// Covers `low` to `high`, neither negative, with a small margin at each end.
    pub fn linear(low: f64, high: f64, pixels: [f64; 2]) -> Self {
        let margin = if high > low {
            (high - low) * 0.04
        } else {
            (high * 0.1).max(1.0)
        };
        // An axis that comes near zero may as well start there.
        let low = if low < 0.25 * high {
            0.0
        } else {
            (low - margin).max(0.0)
        };
        let (values, is_log) = ([low, high + margin], false);
        Self {
            values,
            pixels,
            is_log,
        }
    }

    /// Like [`linear`](Self::linear), on a log scale. Both values must be positive.
    pub(super) fn log(low: f64, high: f64, pixels: [f64; 2]) -> Self {
        let margin = (high / low).powf(0.05).max((6.0 * low / high).sqrt());
        let (values, is_log) = ([low / margin, high * margin], true);
        Self {
            values,
            pixels,
            is_log,
        }
    }

    /// Covers the range that `ends` gives for each Player, on the scale that suits their means.
    pub(super) fn of_scores<'a>(
        players: impl Iterator<Item = &'a Standing> + Clone,
        ends: impl Fn(&Standing) -> [f64; 2],
        pixels: [f64; 2],
    ) -> Self {
        let means = players.clone().map(|player| mean_with_ends(player)[1]);
        let [worst, best] = extent(means.filter(|&mean| mean > 0.0));
        let [low, high] = extent(players.flat_map(ends));
        if best > RATIO_FOR_LOG * worst {
            Self::log(low.max(worst / 8.0), high, pixels)
        } else {
            Self::linear(low, high, pixels)
        }
    }

    /// The pixel for `value`. A value outside the range is drawn at the nearer end.
    pub fn at(&self, value: f64) -> f64 {
        let scaled = |value: f64| if self.is_log { value.ln() } else { value };
        let [low, high] = self.values;
        let share = (scaled(value.clamp(low, high)) - scaled(low)) / (scaled(high) - scaled(low));
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    /// Round values to mark: at most `most` of them, where a `most` below 2 counts as 2.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        let [low, high] = self.values;
        let within = |tick: &f64| (low..=high).contains(tick);
        let rounds = |digits: &'static [f64], from: f64, stride: usize| {
            let powers = (from.log10().floor() as i32..30).step_by(stride);
            powers.flat_map(move |power| digits.iter().map(move |digit| digit * 10_f64.powi(power)))
        };
        let most = most.max(2);
        if self.is_log {
            let denser: [&[f64]; 2] = [&[1.0, 2.0, 5.0], &[1.0, 3.0]];
            let choices = denser.into_iter().map(|digits| (digits, 1));
            let choices = choices.chain((1..).map(|stride| (&[1.0][..], stride)));
            let mut ticks = choices
                .map(|(digits, stride)| rounds(digits, low, stride).filter(within).collect());
            return ticks
                .find(|ticks: &Vec<_>| ticks.len() <= most)
                .unwrap_or_default();
        }
        let least = (high - low) / most as f64;
        let step = rounds(&[1.0, 2.0, 5.0], least, 1)
            .find(|&step| step >= least)
            .unwrap_or(least);
        let multiples = (0..=most).map(|index| ((low / step).ceil() + index as f64) * step);
        multiples.filter(within).collect()
    }

    /// Draws a horizontal axis, with grid lines from `top` to `bottom`, and its labels below them.
    pub(super) fn draw_below(
        &self,
        canvas: &mut Canvas,
        [top, bottom]: [f64; 2],
        title: &str,
        label: fn(f64) -> String,
    ) {
        let [left, right] = self.pixels;
        for tick in self.ticks(((right - left) / X_TICK_SPACING) as usize) {
            let x = self.at(tick);
            canvas.line("grid", 1.0, &[(x, top), (x, bottom)]);
            canvas.text("faint", Anchor::Middle, (x, bottom + 12.0), &label(tick));
        }
        canvas.line("faint", 1.0, &[(left, bottom), (right, bottom)]);
        let middle = ((left + right) / 2.0, bottom + 14.0 + LINE);
        canvas.text("ink", Anchor::Middle, middle, &self.titled(title));
    }

    /// Draws a vertical axis of scores, with grid lines from `left` to `right`.
    pub(super) fn draw_left(&self, canvas: &mut Canvas, [left, right]: [f64; 2], title: &str) {
        let [bottom, top] = self.pixels;
        for tick in self.ticks(((bottom - top) / Y_TICK_SPACING) as usize) {
            let y = self.at(tick);
            canvas.line("grid", 1.0, &[(left, y), (right, y)]);
            canvas.text(
                "faint",
                Anchor::End,
                (left - 6.0, y),
                &words::round_number(tick),
            );
        }
        canvas.vertical_text(
            "ink",
            (LINE / 2.0, (top + bottom) / 2.0),
            &self.titled(title),
        );
    }

    fn titled(&self, title: &str) -> String {
        format!("{title}{}", if self.is_log { " (log scale)" } else { "" })
    }
}

/// The least and the greatest.
pub(super) fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let start = [f64::INFINITY, f64::NEG_INFINITY];
    values.fold(start, |[low, high], value| {
        [low.min(value), high.max(value)]
    })
}
