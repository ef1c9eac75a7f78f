//! `shape` on boards up to 4x4, from tables of every line.

use std::sync::OnceLock;

use arena2048_game::rules::Size;

use crate::search::ShapeWeights;
use crate::search::evaluations::line::LineRater;
use crate::search::evaluations::line_sum::{LineSum, LineTable, RowTables, rate_every_line};

/// A rating is below this many units, so that those of eight lines add up within an `i32`.
const MOST_UNITS: f64 = (1 << 27) as f64;

pub(super) struct ShapeTables {
    pub rater: LineRater,
    unit: f64,
    of_four: LineTable,
    /// For lines of two cells, and of three.
    of_fewer: [OnceLock<LineTable>; 2],
}

impl ShapeTables {
    pub fn new(weights: ShapeWeights) -> Self {
        let rater = LineRater::new(weights);
        let ratings = |length| rate_every_line(length, |ranks| rater.rate(ranks));
        let exact = ratings(4);
        let shorter = [2, 3].map(ratings);
        let all = shorter.iter().chain([&exact]).flatten().flatten();
        let largest = all.fold(f32::MIN_POSITIVE, |largest, rating| {
            largest.max(rating.abs())
        });
        // A power of two, so that whole ratings stay exact.
        let unit = f64::from_bits(f64::from(largest).to_bits() >> 52 << 52) * 2.0 / MOST_UNITS;
        Self {
            rater,
            unit,
            of_four: LineTable::new(4, &exact, unit),
            of_fewer: Default::default(),
        }
    }

    #[inline(always)]
    pub fn on(&self, size: Size) -> LineSum<'_> {
        LineSum {
            rows: self.rows(size.rows(), size.columns()),
            columns: self.rows(size.columns(), size.rows()),
            unit: self.unit,
        }
    }

    #[inline(always)]
    fn rows(&self, count: usize, length: usize) -> RowTables<'_> {
        let build = || {
            let ratings = rate_every_line(length, |ranks| self.rater.rate(ranks));
            LineTable::new(length, &ratings, self.unit)
        };
        let table = match self.of_fewer.get(length - 2) {
            Some(table) => table.get_or_init(build),
            None => &self.of_four,
        };
        RowTables { table, count }
    }
}
