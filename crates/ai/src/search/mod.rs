//! Looking ahead: [`Expectimax`], [`Minimax`] and [`Adversary`], over any [`Evaluation`].
//!
//! Write an evaluation, and `Kind::evaluation` makes a Player of it. The
//! searches are also agents in their own right, which another agent can hold and ask.

mod adversary;
mod alpha_beta;
mod board;
mod claims;
mod evaluation;
mod evaluations;
mod expectimax;
mod limit;
mod minimax;
mod model;
mod pace;
mod table;
#[cfg(test)]
mod tests;

pub use adversary::Adversary;
use arena2048_game::agent::Analysis;
pub use evaluation::Evaluation;
pub use evaluations::{BuiltIn, Corner, LineSum, LineTable, Shape, ShapeWeights, SumOfLines};
pub use expectimax::{Expectimax, MinChance};
pub use limit::Limit;
pub use minimax::Minimax;
