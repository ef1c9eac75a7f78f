//! How text and numbers are spelt in a CSV, so that pandas gives each column one type and a
//! spreadsheet runs nothing.

use std::borrow::Cow;

/// The characters that make a spreadsheet run a cell as a formula, and our guard against them.
const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];

/// Leading white space counts too: a spreadsheet may skip it to find a formula, and a reader may
/// trim it.
fn needs_guard(text: &str) -> bool {
    text.starts_with(|first: char| FORMULA_STARTS.contains(&first) || first.is_whitespace())
}

/// Puts a `'` before text that a spreadsheet could take for a formula.
pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Removes the guard against formulas from a cell. A `'` that guards nothing, as in `'tis`, stays.
pub fn unguarded(cell: &str) -> &str {
    let text = cell.strip_prefix('\'').filter(|text| needs_guard(text));
    text.unwrap_or(cell)
}

/// Rounds a figure to ten digits, which hides the noise of floating point. `None`, an empty cell,
/// if it is not finite.
pub(crate) fn rounded(figure: impl Into<Option<f64>>) -> Option<f64> {
    let finite = figure.into().filter(|figure| figure.is_finite())?;
    format!("{finite:.9e}").parse().ok()
}

/// Keeps the point of `2.0`, and writes `1e-5` with an exponent.
pub(crate) fn float_cell(number: f64) -> String {
    format!("{number:?}")
}
