//! How good a grid is: the one thing that a search must be told.
#![warn(missing_docs)]

use std::any::Any;
use std::sync::Arc;

use arena2048_game::rules::Grid;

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

    /// The evaluation of this crate that this one is, or wraps.
    #[doc(hidden)]
    fn as_built_in(&self) -> Option<&dyn Any> {
        None
    }

    /// Generic code is compiled by the crate that uses it. The evaluations of this crate override
    /// this with [`Search::with_built_in`] alone, so that their users compile no search. The name is
    /// one that no method of a user is likely to have.
    #[doc(hidden)]
    fn dispatch_search<S: Search>(&self, search: S) -> S::Found
    where
        Self: Sized,
    {
        match self.as_built_in() {
            Some(built_in) => search.with_built_in(built_in),
            None => search.with_any(self),
        }
    }
}

/// One turn's search, with all that it needs except the evaluation.
pub trait Search {
    type Found;

    /// It is compiled anew for each evaluation, so that `evaluate` is inlined. That is done for
    /// the 4x4 board alone; others share one copy of the search, through [`Dynamic`].
    fn with_any(self, evaluation: &impl Evaluation) -> Self::Found;

    /// It is compiled once, in this crate.
    fn with_built_in(self, evaluation: &dyn Any) -> Self::Found;
}

/// Any evaluation, behind one type.
pub(super) struct Dynamic<'a> {
    evaluation: &'a dyn Evaluation,
    /// A search asks this for every slide.
    adds_points: bool,
}

impl<'a> Dynamic<'a> {
    pub fn new(evaluation: &'a dyn Evaluation) -> Self {
        let adds_points = evaluation.adds_points();
        Self {
            evaluation,
            adds_points,
        }
    }
}

impl Evaluation for Dynamic<'_> {
    #[inline(always)]
    fn evaluate(&self, grid: &Grid) -> f64 {
        self.evaluation.evaluate(grid)
    }

    #[inline(always)]
    fn adds_points(&self) -> bool {
        self.adds_points
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        self.evaluation.lost_value(grid)
    }

    fn margin(&self, grid: &Grid) -> Option<f64> {
        self.evaluation.margin(grid)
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
    fn as_built_in(&self) -> Option<&dyn Any> {
        (**self).as_built_in()
    }
}
