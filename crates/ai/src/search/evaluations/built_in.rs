//! The option that chooses among the evaluations that come with the arena.
#![warn(missing_docs)]

use std::any::Any;

use arena2048_game::options::{Options, Preparation, PrepareError};
use arena2048_game::rules::Grid;

use super::{Corner, LineScore, Shape, ShapeWeights};
use crate::learn::Network;
use crate::search::Limit;
use crate::search::evaluation::{Evaluation, Search};

/// Whichever evaluation the `evaluation` option names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BuiltIn {
    /// `shape`, the default, or `steep`.
    Shape(Shape),
    /// `corner`.
    Corner(Corner),
    /// `ntuple` or `duel`.
    Ntuple(Network),
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Shape,
    Steep,
    Corner,
    Ntuple,
    Duel,
}

type Make = Box<dyn Fn() -> BuiltIn + Send + Sync>;

impl BuiltIn {
    /// Declares and reads `evaluation`, with the weights of `shape` or the `weights` of a network.
    ///
    /// It returns the work of a prepared kind. Call the function
    /// that this gives once for each agent, so that only entrants at play keep tables in memory.
    pub fn from_options(
        options: &mut Options,
    ) -> impl FnOnce(&Preparation) -> Result<Make, PrepareError> + Send + use<> {
        Self::for_expectimax(options, Limit::default())
    }

    /// Like [`from_options`](Self::from_options), but the default is `steep` if `limit` is
    /// [`auto`](Limit::auto), which takes expectimax deep enough to gain by it.
    pub fn for_expectimax(
        options: &mut Options,
        limit: Limit,
    ) -> impl FnOnce(&Preparation) -> Result<Make, PrepareError> + Send + use<> {
        let mut names = [
            ("shape", Name::Shape),
            ("steep", Name::Steep),
            ("corner", Name::Corner),
            ("ntuple", Name::Ntuple),
            ("duel", Name::Duel),
        ];
        if limit.is_auto() {
            // The first is the default.
            names.swap(0, 1);
        }
        let name = options.choice("evaluation", &names, "how a grid is rated");
        let weights = match name {
            Name::Shape => Some(ShapeWeights::default().overridden_by(options)),
            Name::Steep => Some(ShapeWeights::steep().overridden_by(options)),
            Name::Corner | Name::Ntuple | Name::Duel => None,
        };
        let is_network = matches!(name, Name::Ntuple | Name::Duel);
        let load = is_network.then(|| Network::for_game(name == Name::Duel, options));
        move |preparation| {
            let network = load.map(|load| load(preparation)).transpose()?;
            Ok(Box::new(move || match (weights, &network) {
                (Some(weights), _) => Self::Shape(Shape::new(weights)),
                (_, Some(network)) => Self::Ntuple(network.clone()),
                _ => Self::Corner(Corner),
            }))
        }
    }

    fn inner(&self) -> &dyn Any {
        match self {
            Self::Shape(shape) => shape.line_score(),
            Self::Corner(corner) => corner,
            Self::Ntuple(network) => network,
        }
    }
}

impl Evaluation for BuiltIn {
    #[inline(always)]
    fn evaluate(&self, grid: &Grid) -> f64 {
        match self {
            Self::Shape(shape) => shape.evaluate(grid),
            Self::Corner(corner) => corner.evaluate(grid),
            Self::Ntuple(network) => network.evaluate(grid),
        }
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        match self {
            Self::Shape(shape) => shape.lost_value(grid),
            Self::Corner(corner) => corner.lost_value(grid),
            Self::Ntuple(network) => network.lost_value(grid),
        }
    }

    fn margin(&self, grid: &Grid) -> Option<f64> {
        match self {
            Self::Shape(shape) => shape.margin(grid),
            _ => None,
        }
    }

    fn as_built_in(&self) -> Option<&dyn Any> {
        Some(self.inner())
    }

    fn dispatch_search<S: Search>(&self, search: S) -> S::Found {
        search.with_built_in(self.inner())
    }
}

/// Runs `search` with what [`Evaluation::as_built_in`] gave. A `LineScore` goes to `with_lines`,
/// since a search may have tuned code for it.
pub(in crate::search) fn run_built_in<S: Search>(
    search: S,
    evaluation: &dyn Any,
    with_lines: fn(S, &LineScore) -> S::Found,
) -> S::Found {
    if let Some(score) = evaluation.downcast_ref::<LineScore>() {
        with_lines(search, score)
    } else if let Some(corner) = evaluation.downcast_ref::<Corner>() {
        search.with_any(corner)
    } else {
        let network = evaluation.downcast_ref::<Network>();
        search.with_any(network.expect("there is no other built-in evaluation"))
    }
}
