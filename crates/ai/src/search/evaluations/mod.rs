//! The evaluations that come with the arena, and the option that chooses among them.

mod corner;
mod line;
mod line_sum;
mod ntuple;
mod shape;
mod weights;

use arena2048_game::options::{Options, Preparation, PrepareError};
use arena2048_game::rules::Grid;
pub use corner::Corner;
pub use line_sum::{LineSum, LineTable, SumOfLines};
pub(super) use shape::LineMemory;
pub use shape::Shape;
pub use weights::ShapeWeights;

use super::{Evaluation, Limit};
use crate::learn::Network;

/// Whichever evaluation the `evaluation` option names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BuiltIn {
    /// `shape`, the default, or `steep`.
    Shape(Shape),
    /// `corner`.
    Corner(Corner),
    /// `ntuple`.
    Ntuple(Network),
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Shape,
    Steep,
    Corner,
    Ntuple,
}

type Make = Box<dyn Fn() -> BuiltIn + Send + Sync>;

impl BuiltIn {
    /// Declares and reads `evaluation`, with the weights of `shape` or the `weights` of `ntuple`.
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
        ];
        if limit.is_auto() {
            // The first is the default.
            names.swap(0, 1);
        }
        let name = options.choice("evaluation", &names, "how a grid is rated");
        let weights = match name {
            Name::Shape => Some(ShapeWeights::default().overridden_by(options)),
            Name::Steep => Some(ShapeWeights::steep().overridden_by(options)),
            Name::Corner | Name::Ntuple => None,
        };
        let load = (name == Name::Ntuple).then(|| Network::from_options(options));
        move |preparation| {
            let network = load.map(|load| load(preparation)).transpose()?;
            Ok(Box::new(move || match (weights, &network) {
                (Some(weights), _) => Self::Shape(Shape::new(weights)),
                (_, Some(network)) => Self::Ntuple(network.clone()),
                _ => Self::Corner(Corner),
            }))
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
        self.as_shape()?.margin(grid)
    }

    fn as_shape(&self) -> Option<&Shape> {
        match self {
            Self::Shape(shape) => Some(shape),
            _ => None,
        }
    }
}
