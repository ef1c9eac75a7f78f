//! Looking ahead: [`Expectimax`], [`Minimax`] and [`Adversary`], over any [`Evaluation`].
//!
//! Write an evaluation, and `Kind::evaluation` makes a Player of it. The
//! searches are also agents in their own right, which another agent can hold and ask.

mod adversary;
mod alpha_beta;
mod board;
mod claims;
mod deepening;
mod evaluation;
mod evaluations;
mod expectimax;
mod limit;
mod minimax;
mod model;
#[cfg(test)]
mod tests;
mod transposition;

pub use adversary::Adversary;
pub use evaluation::Evaluation;
pub use evaluations::{BuiltIn, Corner, LineScore, Shape, ShapeWeights};
pub(crate) use evaluations::{LineSum, LineTable, SumOfLines};
pub use expectimax::{Expectimax, MinChance};
pub use limit::Limit;
pub use minimax::Minimax;
