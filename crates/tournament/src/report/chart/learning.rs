//! The learning curve of a network.

use super::axis::{Axis, extent};
use super::canvas::Canvas;
use super::style::{NARROW, SERIES, STYLE};
use crate::report::words;

/// A chart that stands alone, of the mean score after each number of games.
pub fn learning_curve(points: &[(f64, f64)]) -> String {
    let mut canvas = Canvas::new(NARROW, 290.0);
    let (left, right, top, bottom) = (64.0, NARROW - 20.0, 10.0, canvas.height - 42.0);
    let [_, games] = extent(points.iter().map(|point| point.0).chain([1.0]));
    let [_, best] = extent(points.iter().map(|point| point.1).chain([1.0]));
    let x_axis = Axis::linear(0.0, games, [left, right]);
    let y_axis = Axis::linear(0.0, best, [bottom, top]);
    y_axis.draw_left(&mut canvas, [left, right], "Mean score in training");
    x_axis.draw_below(&mut canvas, [top, bottom], "Games", words::round_number);

    let place = |&(games, mean): &(f64, f64)| (x_axis.at(games), y_axis.at(mean));
    let line: Vec<_> = points.iter().map(place).collect();
    if let Some(&last) = line.last() {
        canvas.line(SERIES[0], 1.5, &line);
        canvas.dot(SERIES[0], 3.0, last);
    }
    canvas.to_svg("Learning curve", Some(STYLE))
}
