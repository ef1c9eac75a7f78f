//! The colours and sizes that all charts share.

/// The colours and fonts of every chart, for a light background.
pub(in crate::report) const STYLE: &str = include_str!("chart.css");

/// The widths of a chart that shares a line of the page, and of one that fills it.
pub(super) const NARROW: f64 = 540.0;
pub(super) const WIDE: f64 = 1100.0;

/// The colours that tell series apart, as classes of [`STYLE`].
pub(super) const SERIES: [&str; 7] = ["blue", "orange", "green", "purple", "sky", "amber", "ink"];
