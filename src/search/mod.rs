//! Looking ahead: [`Expectimax`], [`Minimax`] and [`Adversary`], over any [`Evaluation`].
//!
//! Write an evaluation, and [`Kind::evaluation`](crate::Kind::evaluation) makes a Player of it. The
//! searches are also agents in their own right, which another agent can hold and ask.
//!
//! ```
//! use arena2048::agent::Scenario;
//! use arena2048::search::{Expectimax, Limit};
//! use arena2048::{Direction, Grid};
//!
//! let room = |grid: &Grid| grid.empty_cells().len() as f64;
//! let mut search = Expectimax::new(room, Limit::depth(2));
//!
//! let analysis = Scenario::new("2,4,8/2,16,32".parse()?).ask(|turn| search.analyse(turn));
//! assert_eq!(analysis.best(), Some(Direction::Up));
//! assert_eq!(analysis.value(Direction::Left), None);
//! # Ok::<(), arena2048::rules::ParseGridError>(())
//! ```

mod adversary;
mod alpha_beta;
mod board;
mod claims;
mod evaluation;
mod evaluations;
mod expectimax;
mod kind;
mod limit;
mod minimax;
mod model;
mod pace;
mod table;
#[cfg(test)]
mod tests;

pub use adversary::Adversary;
pub use evaluation::Evaluation;
pub use evaluations::{BuiltIn, Corner, Shape, ShapeWeights};
pub(crate) use evaluations::{LineSum, LineTable, SumOfLines};
pub use expectimax::{Expectimax, MinChance};
pub use limit::Limit;
pub use minimax::Minimax;

use crate::agent::Analysis;

/// Keeps the examples in the manual compiling.
#[cfg(doctest)]
#[doc = include_str!("../../docs/evaluations.md")]
struct Manual;
