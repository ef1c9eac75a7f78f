//! How the grades of a class are spread.

use super::Figure;
use super::axis::Axis;
use super::canvas::{Anchor, Canvas, LINE};
use super::style::NARROW;
use crate::report::words::{self, counted};

/// The last has the full grades alone.
const BARS: usize = 11;

pub(in crate::report) fn spread(grades: &[f64], full_grade: f64) -> Figure {
    let step = full_grade / (BARS - 1) as f64;
    let mut counts = [0_u64; BARS];
    for grade in grades {
        counts[((grade / step + 1e-9) as usize).min(BARS - 1)] += 1;
    }
    let mut canvas = Canvas::new(NARROW, 230.0);
    let (bottom, width) = (canvas.height - 2.0 * LINE - 6.0, canvas.width / BARS as f64);
    let most = counts.into_iter().max().unwrap_or(0) as f64;
    let axis = Axis::linear(0.0, most, [bottom, LINE]);
    for (bar, count) in counts.into_iter().enumerate() {
        let (left, top) = (bar as f64 * width, axis.at(count as f64));
        let (middle, from) = (left + width / 2.0, words::grade(bar as f64 * step));
        canvas.boxes(
            "blue",
            0.8,
            &[((left + 2.0, top), (width - 4.0, bottom - top))],
        );
        if count > 0 {
            canvas.text(
                "ink",
                Anchor::Middle,
                (middle, top - LINE / 2.0),
                &words::grouped(count),
            );
        }
        let label = if bar + 1 < BARS { from + "+" } else { from };
        canvas.text("faint", Anchor::Middle, (middle, bottom + 12.0), &label);
    }
    canvas.line("faint", 1.0, &[(0.0, bottom), (canvas.width, bottom)]);
    canvas.text(
        "ink",
        Anchor::Middle,
        (canvas.width / 2.0, bottom + 14.0 + LINE),
        "Grade",
    );

    let mut sorted = grades.to_vec();
    sorted.sort_by(f64::total_cmp);
    let median = (sorted[sorted.len() / 2] + sorted[(sorted.len() - 1) / 2]) / 2.0;
    let caption = format!(
        "{}, with a mean of {:.1} and a median of {median:.1}.",
        counted(grades.len() as u64, "grade"),
        grades.iter().sum::<f64>() / grades.len() as f64
    );
    Figure::new("grades", "The spread of grades", caption, canvas)
}
