//! How good a grid is: the one thing that a search must be told.

use std::sync::Arc;

use arena2048_game::rules::Grid;

use super::Shape;

/// Rates a grid for the Player. Any `Fn(&Grid) -> f64` is one.
///
/// ```
/// use arena2048::prelude::*;
///
/// struct Room;
/// impl Evaluation for Room {
///     fn evaluate(&self, grid: &Grid) -> f64 {
///         grid.empty_cells().len() as f64
///     }
/// }
/// ```
pub trait Evaluation: Send + Sync {
    /// How good `grid` is **just after a slide**, before the new tile appears. Higher is better.
    ///
    /// Any scale and sign will do. Values beyond ±10^300 count as that much, and NaN counts as the
    /// lowest. The same grid must always get the same value.
    fn evaluate(&self, grid: &Grid) -> f64;

    /// Whether the points scored on the way to a grid are added to its value. By default they are
    /// not. Say yes if [`evaluate`](Self::evaluate) estimates the points still to come.
    fn adds_points(&self) -> bool {
        false
    }

    /// What `grid`, which has no move left, is worth on the scale of [`evaluate`](Self::evaluate).
    ///
    /// The default, `None`, makes a loss worse than any value: a search first keeps the chance of
    /// losing as low as it can, and only then looks at values. A number lets it take a small risk
    /// for a large gain; `evaluate` may then be asked about the lost grid too.
    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        let _ = grid;
        None
    }

    /// How much worse than the best a slide may look, and still be worth following, in a
    /// search that starts from `grid`.
    ///
    /// Past its first move, expectimax sets aside any slide whose value is further below than
    /// this, and comes back to it only if those that it followed turn out worse. A deep search
    /// can be ten times as quick for that. The default, `None`, follows every slide.
    fn margin(&self, grid: &Grid) -> Option<f64> {
        let _ = grid;
        None
    }

    /// Lets expectimax see through a wrapper to the one evaluation that it has tuned code for.
    #[doc(hidden)]
    fn as_shape(&self) -> Option<&Shape> {
        None
    }
}

impl<F: Fn(&Grid) -> f64 + Send + Sync> Evaluation for F {
    #[inline]
    fn evaluate(&self, grid: &Grid) -> f64 {
        self(grid)
    }
}

/// Lets all the games of an entrant share one evaluation.
impl<E: Evaluation + ?Sized> Evaluation for Arc<E> {
    #[inline]
    fn evaluate(&self, grid: &Grid) -> f64 {
        (**self).evaluate(grid)
    }

    #[inline]
    fn adds_points(&self) -> bool {
        (**self).adds_points()
    }

    #[inline]
    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        (**self).lost_value(grid)
    }

    #[inline]
    fn margin(&self, grid: &Grid) -> Option<f64> {
        (**self).margin(grid)
    }

    #[inline]
    fn as_shape(&self) -> Option<&Shape> {
        (**self).as_shape()
    }
}
