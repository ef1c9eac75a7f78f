//! A table that can be sorted, with a column of interval bars.

use askama::Template;

use crate::report::chart::Axis;
use crate::report::{ForfeitText, words};
use crate::stats::Interval;

/// A name of up to this many bytes is never wrapped.
const LONGEST_ON_ONE_LINE: usize = 48;

/// What a column holds, which decides its style, and the direction in which it is first sorted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnKind {
    Name,
    /// Words that may take several lines.
    Prose,
    LowFirst,
    HighFirst,
    Bars,
}

/// A heading, a kind, and a function that gives a row's cell, or `None` if the row lacks that
/// figure.
pub(super) type Column<'a, Row> = (
    &'static str,
    ColumnKind,
    &'a dyn Fn(&Row) -> Option<HtmlCell>,
);

#[derive(Default)]
pub(super) struct HtmlCell {
    text: String,
    /// What it sorts by, if not its text.
    value: Option<f64>,
    /// Shown on hovering.
    hint: String,
    /// Shown only on a narrow screen.
    note: String,
    /// Of a forfeit, above and below the text.
    exception: String,
    printed: String,
    /// Where its text leads.
    link: Option<String>,
    /// The low end, the middle and the high end.
    bar: Option<[f64; 3]>,
}

impl HtmlCell {
    pub fn text(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    pub fn number(value: f64, write: impl FnOnce(f64) -> String) -> Self {
        let (text, value) = (write(value), Some(value));
        Self {
            text,
            value,
            ..Self::default()
        }
    }

    pub fn count(count: u64) -> Self {
        Self::number(count as f64, |_| words::grouped(count))
    }

    pub fn bar(mean: f64, interval: Option<Interval>) -> Self {
        let bar = Some(interval.map_or([mean; 3], |ends| [ends.low, mean, ends.high]));
        Self {
            bar,
            ..Self::default()
        }
    }

    pub fn note(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub fn explained(self, forfeit: &ForfeitText) -> Self {
        let (exception, printed) = (forfeit.exception.clone(), forfeit.printed.join("\n"));
        Self {
            exception,
            printed,
            ..self
        }
    }

    pub fn link(self, link: Option<String>) -> Self {
        Self { link, ..self }
    }

    pub fn hint(self, hint: String) -> Self {
        Self { hint, ..self }
    }
}

#[derive(Template)]
#[template(path = "table.html")]
pub(super) struct HtmlTable {
    columns: Vec<(&'static str, ColumnKind)>,
    pub rows: Vec<Vec<HtmlCell>>,
    /// From scores to percent of a bar's cell.
    axis: Axis,
}

impl HtmlTable {
    /// A figure that no row has gets no column.
    pub fn new<Row>(rows: &[Row], columns: &[Column<Row>]) -> Self {
        let is_known = |(.., cell): &&Column<Row>| rows.iter().any(|row| cell(row).is_some());
        let columns: Vec<_> = columns.iter().filter(is_known).collect();
        let cells = |row| {
            columns
                .iter()
                .map(|(.., cell)| cell(row).unwrap_or_default())
                .collect()
        };
        let rows: Vec<Vec<HtmlCell>> = rows.iter().map(cells).collect();

        let ends = rows.iter().flatten().filter_map(|cell| cell.bar).flatten();
        let high = ends.clone().fold(0.0, f64::max);
        Self {
            columns: columns
                .iter()
                .map(|&&(heading, kind, _)| (heading, kind))
                .collect(),
            axis: Axis::linear(ends.fold(high, f64::min), high, [0.0, 100.0]),
            rows,
        }
    }

    /// Each tick's position, in percent, and its label.
    fn ticks(&self) -> Vec<(String, String)> {
        let tick = |value| (self.percent(&value), words::round_number(value));
        self.axis.ticks(5).into_iter().map(tick).collect()
    }

    fn percent(&self, score: &f64) -> String {
        format!("{:.1}%", self.axis.at(*score))
    }
}

impl ColumnKind {
    fn class(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Prose => "prose",
            Self::LowFirst | Self::HighFirst => "number",
            Self::Bars => "bars",
        }
    }
}
