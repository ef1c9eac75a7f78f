//! An evaluation that scores each row and column alone, and adds them up.
#![warn(missing_docs)]

mod any_size;
mod tables;

use std::any::Any;
use std::fmt;
use std::iter::Sum;
use std::sync::{Arc, OnceLock};

pub(in crate::search) use any_size::LineMemory;
use arena2048_game::rules::{Cell, Grid, Layout, Size, SmallBitboard, Tile};
pub(super) use tables::Rounding;
use tables::Tables;

use super::line_sum::{LinePosition, LineSum, SumOfLines};
use crate::search::evaluation::{Evaluation, Search};

/// No line counts for more than this, so that sixteen add up within an `f32`.
const LARGEST_SCORE: f32 = 1e36;

type GridFunction = Arc<dyn Fn(&Grid) -> f64 + Send + Sync>;

/// The sum of a score for each row and each column. Scores are kept in tables, so a search is quick
/// however slow the function that gives them. [`Shape`](super::Shape) is built on this.
///
/// That function gets the [ranks](Tile::rank) of a line, from the left or from the top, with 0 for
/// an empty cell. On boards up to 4x4 it is called once for every line of tiles up to 32768, when
/// the first grid is rated. Other lines are scored as they come. Scores are kept to about seven
/// digits of the largest, and within ±10^36; NaN counts as the lowest.
///
/// ```
/// use arena2048::prelude::*;
/// use arena2048::search::LineScore;
///
/// let room = LineScore::new(|ranks| ranks.iter().filter(|&&rank| rank == 0).count() as f64);
/// // Each empty cell is in a row and in a column.
/// assert_eq!(room.evaluate(&"2,0,0/4,8,0".parse()?), 6.0);
/// let kind = Kind::evaluation("Keeps cells free", move |_| room.clone());
/// # Ok::<(), arena2048::rules::ParseGridError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct LineScore {
    lines: Arc<Lines>,
    loss_cost: Option<GridFunction>,
    margin: Option<GridFunction>,
}

struct Lines {
    scorer: Scorer,
    rounding: Rounding,
    /// By rows and columns, from 2x2 to 4x4.
    tables: [[OnceLock<Option<Tables>>; 3]; 3],
}

/// Gives the scores of a line, for each [`LinePosition`].
struct Scorer(Box<LineFunction>);

type LineFunction = dyn Fn(&[u8]) -> [f64; 2] + Send + Sync;

impl Scorer {
    fn score(&self, ranks: &[u8]) -> [f32; 2] {
        // Unlike `clamp`, this turns NaN into the lowest score.
        #[expect(clippy::manual_clamp)]
        self.0(ranks).map(|score| (score as f32).max(-LARGEST_SCORE).min(LARGEST_SCORE))
    }
}

impl LineScore {
    /// Scores every line alike.
    pub fn new(score: impl Fn(&[u8]) -> f64 + Send + Sync + 'static) -> Self {
        Self::outer_and_inner(move |ranks| [score(ranks); 2])
    }

    /// `score` gives two scores for a line: that along an edge of the board, and that further in.
    pub fn outer_and_inner(score: impl Fn(&[u8]) -> [f64; 2] + Send + Sync + 'static) -> Self {
        Self::rounded(Rounding::IfHarmless, Box::new(score))
    }

    pub(super) fn rounded(rounding: Rounding, score: Box<LineFunction>) -> Self {
        Self {
            lines: Arc::new(Lines {
                scorer: Scorer(score),
                rounding,
                tables: Default::default(),
            }),
            loss_cost: None,
            margin: None,
        }
    }

    /// Makes a [lost](Evaluation::lost_value) grid worth its lines, less this cost. Without it a
    /// loss is worse than any value, and a search on a board other than 4x4 is several times slower.
    pub fn with_loss_cost(self, cost: impl Fn(&Grid) -> f64 + Send + Sync + 'static) -> Self {
        let loss_cost: Option<GridFunction> = Some(Arc::new(cost));
        Self { loss_cost, ..self }
    }

    /// Sets the [margin](Evaluation::margin) of a search from each grid.
    pub fn with_margin(self, margin: impl Fn(&Grid) -> f64 + Send + Sync + 'static) -> Self {
        let margin: Option<GridFunction> = Some(Arc::new(margin));
        Self { margin, ..self }
    }

    /// Builds the tables for `size` now, so that no turn is charged for that.
    pub fn prepared_for(self, size: Size) -> Self {
        self.tables(size);
        self
    }

    pub(in crate::search) fn has_tables(&self, size: Size) -> bool {
        self.tables(size).is_some()
    }

    pub(in crate::search) fn values_losses(&self) -> bool {
        self.loss_cost.is_some()
    }

    #[inline(always)]
    fn tables(&self, size: Size) -> Option<&Tables> {
        let lines = &*self.lines;
        let tables = lines.tables.get(size.rows() - 2)?.get(size.columns() - 2)?;
        let build = || Tables::new(&lines.scorer, size, lines.rounding);
        tables.get_or_init(build).as_ref()
    }

    /// Without the tables.
    fn score_each_line(&self, grid: &Grid) -> f64 {
        f64::from(sum_over_lines(grid, |ranks| self.lines.scorer.score(ranks)))
    }

    #[inline(never)]
    fn evaluate_any(&self, grid: Grid) -> f64 {
        let is_from_tables = self.lines.rounding == Rounding::IfHarmless;
        match SmallBitboard::of(&grid).filter(|board| is_from_tables && self.has_tables(board.size))
        {
            Some(board) => self.lines(board.size).rate(board.tiles),
            None => self.score_each_line(&grid),
        }
    }
}

/// Adds up the rows and the columns. `rate` gives what a line of ranks counts for each [`LinePosition`].
pub(super) fn sum_over_lines<T: Copy + Sum>(grid: &Grid, rate: impl Fn(&[u8]) -> [T; 2]) -> T {
    let (rows, columns) = (grid.size().rows(), grid.size().columns());
    let sum_one_way = |(lines, length, is_vertical): (usize, usize, bool)| {
        let rate_line = |line| {
            let mut ranks = [0; Size::LONGEST_SIDE];
            for (along, rank) in ranks[..length].iter_mut().enumerate() {
                let cell = if is_vertical {
                    Cell::new(along, line)
                } else {
                    Cell::new(line, along)
                };
                *rank = grid.get(cell).map_or(0, Tile::rank);
            }
            rate(&ranks[..length])[LinePosition::of(line, lines) as usize]
        };
        (0..lines).map(rate_line).sum::<T>()
    };
    let ways = [(rows, columns, false), (columns, rows, true)];
    ways.into_iter().map(sum_one_way).sum()
}

impl Evaluation for LineScore {
    #[inline(always)]
    fn evaluate(&self, grid: &Grid) -> f64 {
        match *grid.layout() {
            Layout::FourByFour(board) => match (board.bitboard(), self.tables(Size::CLASSIC)) {
                (Some(board), Some(tables)) => tables.on(Size::CLASSIC).rate(board),
                _ => self.evaluate_any(board.into()),
            },
            Layout::OtherSize(_) => self.evaluate_any(*grid),
        }
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        let cost = self.loss_cost.as_ref()?;
        Some(self.evaluate(grid) - cost(grid))
    }

    fn margin(&self, grid: &Grid) -> Option<f64> {
        Some(self.margin.as_ref()?(grid))
    }

    fn as_built_in(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn dispatch_search<S: Search>(&self, search: S) -> S::Found {
        search.with_built_in(self)
    }
}

impl SumOfLines for LineScore {
    #[inline(always)]
    fn lines(&self, size: Size) -> LineSum<'_> {
        self.tables(size).expect("the board has tables").on(size)
    }
}

impl fmt::Debug for LineScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LineScore")
    }
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Rng;

    use super::*;
    use crate::search::Shape;

    #[test]
    fn the_tables_agree_with_scoring_each_line() {
        let (shape, mut rng) = (Shape::default(), Rng::new(1));
        for _ in 0..5000 {
            let mut grid = Grid::empty(Size::CLASSIC);
            for cell in Size::CLASSIC.cells() {
                grid.set(cell, Tile::new(1 << rng.below(16)));
            }
            let error = shape.evaluate(&grid) - shape.line_score().score_each_line(&grid);
            assert!(error.abs() <= 1.0, "{grid}: {error}");
        }
    }

    #[test]
    fn scores_that_rounding_would_blur_get_no_tables() {
        let powers = |base: f64| {
            LineScore::new(move |ranks| ranks.iter().map(|&rank| base.powi(rank.into())).sum())
        };
        assert!(powers(2.0).has_tables(Size::CLASSIC));
        assert!(!powers(5.0).has_tables(Size::CLASSIC));
        let grid = "2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,4".parse().unwrap();
        assert_eq!(powers(5.0).evaluate(&grid), 2.0 * (5.0 + 25.0 + 14.0));
    }
}
