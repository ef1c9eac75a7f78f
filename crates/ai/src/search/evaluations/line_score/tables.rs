//! The scores of every line of one board, up to 4x4, as whole numbers.

use std::sync::Arc;

use arena2048_game::rules::Size;

use super::Scorer;
use crate::search::evaluations::line_sum::{LineSum, LineTable, RowTables, rate_every_line};

/// A score is below this many units, so that those of eight lines add up within an `i32`.
const MOST_UNITS: f64 = (1 << 27) as f64;

/// The scores of the lines that a game starts with must be spread over this many units. Else the
/// largest scores have made the unit too coarse to tell them apart.
const FEWEST_UNITS_AT_START: f64 = 1000.0;

/// How scores are turned into whole numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search::evaluations) enum Rounding {
    /// To a unit that suits the board's own lines, and only if little is lost.
    IfHarmless,
    /// To one unit for all boards, whatever is lost. The games of `shape` depend on that unit.
    Always,
}

pub(super) struct Tables {
    rows: Arc<LineTable>,
    columns: Arc<LineTable>,
    unit: f64,
}

impl Tables {
    /// `None` if rounding would blur the scores.
    pub fn new(scorer: &Scorer, size: Size, rounding: Rounding) -> Option<Self> {
        let own = [size.columns(), size.rows()];
        let is_rated = |length| rounding == Rounding::Always || own.contains(&length);
        let rate = |length| rate_every_line(length, |ranks| scorer.score(ranks));
        let by_length = [0, 1, 2, 3, 4].map(|length| {
            let is_wanted = length >= 2 && is_rated(length);
            if is_wanted { rate(length) } else { Vec::new() }
        });
        let scores = by_length.iter().flatten().flatten();
        let largest = scores.fold(f32::MIN_POSITIVE, |largest, score| largest.max(score.abs()));
        // A power of two, so that whole scores stay exact.
        let unit = f64::from_bits(f64::from(largest).to_bits() >> 52 << 52) * 2.0 / MOST_UNITS;
        let is_harmless = |&length: &usize| keeps_small_lines_apart(&by_length[length], unit);
        if rounding == Rounding::IfHarmless && !own.iter().all(is_harmless) {
            return None;
        }

        let table = |length| Arc::new(LineTable::new(length, &by_length[length], unit));
        let rows = table(size.columns());
        let columns = if size.rows() == size.columns() {
            Arc::clone(&rows)
        } else {
            table(size.rows())
        };
        Some(Self {
            rows,
            columns,
            unit,
        })
    }

    /// `size` is that of the tables. It is passed so that on 4x4 it is a constant.
    #[inline(always)]
    pub fn on(&self, size: Size) -> LineSum<'_> {
        let lines = |table, count| RowTables { table, count };
        LineSum {
            rows: lines(&*self.rows, size.rows()),
            columns: lines(&*self.columns, size.columns()),
            unit: self.unit,
        }
    }
}

/// Whether the lines with no tile above 8 lose little or nothing by rounding to `unit`.
fn keeps_small_lines_apart(scores: &[[f32; 2]], unit: f64) -> bool {
    let small = scores
        .iter()
        .enumerate()
        .filter(|(line, _)| line & 0xCCCC == 0);
    let units = small.flat_map(|(_, scores)| scores.map(|score| f64::from(score) / unit));
    let mut units: Vec<_> = units.collect();
    units.sort_by(f64::total_cmp);
    // The middle half, so that a few lines with huge penalties hide nothing.
    let spread = units[units.len() * 3 / 4] - units[units.len() / 4];
    spread >= FEWEST_UNITS_AT_START || units.iter().all(|units| units.fract() == 0.0)
}
