//! The default evaluation.
#![warn(missing_docs)]

mod line_rater;

use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use arena2048_game::rules::{Grid, Size, Tile};
use line_rater::LineRater;

use super::line_score::{Rounding, sum_over_lines};
use super::{LineScore, ShapeWeights};
use crate::search::evaluation::{Evaluation, Search};

/// Tables take 2.5 MB, and a sweep may hold thousands of sets of weights.
const MOST_CACHED: usize = 16;

/// With 2, a deep search still missed ways to put its large tiles back in order.
const MARGIN_PER_DISORDER: f64 = 4.0;

/// Those that were last asked for, the latest last.
static CACHE: Mutex<Vec<Shape>> = Mutex::new(Vec::new());

/// Likes lines that slope one way in small steps, empty cells, and tiles that can merge; see
/// [`ShapeWeights`]. It is a [`LineScore`] that favours no side, and rates a board of any size.
#[derive(Clone)]
pub struct Shape(Arc<(ShapeWeights, LineScore)>);

// Its functions keep no state, so a panic leaves nothing half done.
impl UnwindSafe for Shape {}
impl RefUnwindSafe for Shape {}

impl Shape {
    /// Takes a few milliseconds to build tables, unless these weights were used lately.
    ///
    /// A weight beyond what its option accepts counts as the nearer end, and NaN counts as 0.
    pub fn new(weights: ShapeWeights) -> Self {
        let weights = weights.clamped();
        let lock = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let has_weights = |shape: &Self| shape.0.0 == weights;
        let cached = lock().iter().find(|shape| has_weights(shape)).cloned();
        // Built with the lock released, so that other games need not wait.
        let shape = cached.unwrap_or_else(|| Self(Arc::new((weights, line_score(weights)))));

        let mut cache = lock();
        cache.retain(|shape| !has_weights(shape));
        if cache.len() == MOST_CACHED {
            cache.remove(0);
        }
        cache.push(shape.clone());
        shape
    }

    #[inline(always)]
    pub(super) fn line_score(&self) -> &LineScore {
        &self.0.1
    }
}

fn line_score(weights: ShapeWeights) -> LineScore {
    let rater = Arc::new(LineRater::new(weights));
    let [for_lines, for_losses] = [Arc::clone(&rater), Arc::clone(&rater)];
    let loss_cost = move |grid: &Grid| {
        weights.loss_weight * for_losses.height(grid.max_tile().map_or(0, Tile::rank))
    };
    // The way back from disorder often leads through worse, so the margin grows with it.
    let margin = move |grid: &Grid| {
        let disorder = sum_over_lines(grid, |ranks| rater.disorder(ranks));
        weights.margin + MARGIN_PER_DISORDER * disorder.max(0.0)
    };
    let score = LineScore::rounded(
        Rounding::Always,
        Box::new(move |ranks| for_lines.rate(ranks)),
    )
    .with_loss_cost(loss_cost)
    .prepared_for(Size::CLASSIC);
    if weights.margin > 0.0 {
        score.with_margin(margin)
    } else {
        score
    }
}

impl Evaluation for Shape {
    #[inline(always)]
    fn evaluate(&self, grid: &Grid) -> f64 {
        self.line_score().evaluate(grid)
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        self.line_score().lost_value(grid)
    }

    fn margin(&self, grid: &Grid) -> Option<f64> {
        self.line_score().margin(grid)
    }

    fn as_built_in(&self) -> Option<&dyn Any> {
        Some(self.line_score())
    }

    fn dispatch_search<S: Search>(&self, search: S) -> S::Found {
        search.with_built_in(self.line_score())
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::new(ShapeWeights::default())
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shape").field(&self.0.0).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
