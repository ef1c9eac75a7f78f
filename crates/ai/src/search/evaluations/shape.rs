//! The default evaluation, which rates each row and column alone and adds them up.
#![warn(missing_docs)]

mod any_size;
mod tables;

use std::any::Any;
use std::fmt;
use std::iter::Sum;
use std::sync::{Arc, Mutex, PoisonError};

pub(in crate::search) use any_size::LineMemory;
use arena2048_game::rules::{Cell, Cells, Grid, Layout, Size, SmallBitboard, Tile};
use tables::ShapeTables;

use super::ShapeWeights;
use super::line::LinePosition;
use crate::search::evaluation::{Evaluation, Search};
use crate::search::model::Draw;

/// Tables take 2.5 MB, and a sweep may hold thousands of sets of weights.
const MOST_CACHED: usize = 16;

/// With 2, a deep search still missed ways to put its large tiles back in order.
const MARGIN_PER_DISORDER: f64 = 4.0;

/// The tables that were last asked for, the latest last.
static CACHE: Mutex<Vec<Arc<ShapeTables>>> = Mutex::new(Vec::new());

/// Likes lines that slope one way in small steps, empty cells, and tiles that can merge; see
/// [`ShapeWeights`]. It favours no side, and rates a board of any size.
#[derive(Clone)]
pub struct Shape(Arc<ShapeTables>);

impl Shape {
    /// Takes a few milliseconds to build tables, unless these weights were used lately.
    ///
    /// A weight beyond what its option accepts counts as the nearer end, and NaN counts as 0.
    pub fn new(weights: ShapeWeights) -> Self {
        let weights = weights.clamped();
        let lock = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let has_weights = |tables: &Arc<ShapeTables>| tables.rater.weights == weights;
        let cached = lock().iter().find(|tables| has_weights(tables)).cloned();
        // Built with the lock released, so that other games need not wait.
        let tables = cached.unwrap_or_else(|| Arc::new(ShapeTables::new(weights)));

        let mut cache = lock();
        cache.retain(|tables| !has_weights(tables));
        if cache.len() == MOST_CACHED {
            cache.remove(0);
        }
        cache.push(Arc::clone(&tables));
        Self(tables)
    }

    #[inline(always)]
    pub(in crate::search) fn value(&self, board: SmallBitboard) -> f64 {
        self.0.on(board.size).rate(board.tiles)
    }

    /// See [`LineSum::last_slides`](super::line_sum::LineSum::last_slides).
    #[inline(always)]
    pub(in crate::search) fn last_slides(
        &self,
        board: SmallBitboard,
        cells: Cells,
        draws: &[Draw],
    ) -> f64 {
        let lost = |tiles| self.value_of_loss(&SmallBitboard { tiles, ..board }.into());
        let lines = self.0.on(board.size);
        lines.last_slides(board.tiles, cells, draws, lost)
    }

    #[cold]
    fn value_of_loss(&self, grid: &Grid) -> f64 {
        let rater = &self.0.rater;
        let height = rater.height(grid.max_tile().map_or(0, Tile::rank));
        self.evaluate(grid) - rater.weights.loss_weight * height
    }

    /// The twin of the tables, for other sizes and for tiles past 32768.
    #[inline(never)]
    fn rate_each_line(&self, grid: Grid) -> f64 {
        f64::from(sum_over_lines(&grid, |ranks| self.0.rater.rate(ranks)))
    }
}

/// Adds up the rows and the columns. `rate` gives what a line of ranks counts for each [`LinePosition`].
fn sum_over_lines<T: Copy + Sum>(grid: &Grid, rate: impl Fn(&[u8]) -> [T; 2]) -> T {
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

impl Evaluation for Shape {
    #[inline(always)]
    fn evaluate(&self, grid: &Grid) -> f64 {
        match *grid.layout() {
            Layout::FourByFour(board) => match board.bitboard() {
                Some(board) => self.0.on(Size::CLASSIC).rate(board),
                None => self.rate_each_line(board.into()),
            },
            Layout::OtherSize(_) => self.rate_each_line(*grid),
        }
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        Some(self.value_of_loss(grid))
    }

    /// The way back from disorder often leads through worse, so the margin grows with it.
    fn margin(&self, grid: &Grid) -> Option<f64> {
        let rater = &self.0.rater;
        let least = Some(rater.weights.margin).filter(|&margin| margin > 0.0)?;
        let disorder = sum_over_lines(grid, |ranks| rater.disorder(ranks));
        Some(least + MARGIN_PER_DISORDER * disorder.max(0.0))
    }

    fn as_built_in(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn dispatch_search<S: Search>(&self, search: S) -> S::Found {
        search.with_built_in(self)
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::new(ShapeWeights::default())
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shape").field(&self.0.rater.weights).finish()
    }
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Rng;

    use super::*;

    #[test]
    fn the_tables_agree_with_rating_each_line() {
        let (shape, mut rng) = (Shape::default(), Rng::new(1));
        for _ in 0..5000 {
            let mut grid = Grid::empty(Size::CLASSIC);
            for cell in Size::CLASSIC.cells() {
                grid.set(cell, Tile::new(1 << rng.below(16)));
            }
            let error = shape.evaluate(&grid) - shape.rate_each_line(grid);
            assert!(error.abs() <= 1.0, "{grid}: {error}");
        }
    }

    #[test]
    fn tables_are_shared_and_old_ones_are_freed() {
        let shape = |empty_weight| {
            Shape::new(ShapeWeights {
                empty_weight,
                ..ShapeWeights::default()
            })
        };
        let first = Arc::downgrade(&shape(0.5).0);
        assert_eq!(first.as_ptr(), Arc::as_ptr(&shape(0.5).0));
        (0..MOST_CACHED).for_each(|other| drop(shape(other as f64)));
        assert!(first.upgrade().is_none());
    }
}
