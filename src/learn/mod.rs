//! Learning to play: a trained [`Network`] to search with, and an [`Environment`] in which to train
//! a model of your own.
//!
//! ```
//! use arena2048::learn::{Environment, Network};
//! use arena2048::{Evaluation, Rules};
//!
//! let network = Network::built_in();
//! let mut environment = Environment::new(&Rules::default(), 1);
//! for _ in 0..500 {
//!     let value = |direction| network.evaluate(&environment.grid().slide(direction).grid());
//!     let best = environment.legal_moves().max_by(|&a, &b| value(a).total_cmp(&value(b)));
//!     environment.step(best.expect("it outlasts 500 moves"))?;
//! }
//! assert!(environment.score() > 5000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod curve;
mod environment;
mod error;
mod features;
mod file;
mod learner;
mod model;
mod network;
mod recipe;
mod self_play;
mod tally;
#[cfg(test)]
mod tests;
mod trainer;
mod tuples;

pub(crate) use curve::Curve;
pub use environment::{Environment, Step};
pub use error::NetworkError;
pub(crate) use error::{TooLarge, in_units};
pub use network::Network;
pub(crate) use recipe::{Method, Recipe};
pub(crate) use tally::Tally;
pub(crate) use trainer::{Goal, Trainer};
pub(crate) use tuples::Tuples;

/// Keeps the examples in the manual compiling.
#[cfg(doctest)]
#[doc = include_str!("../../docs/learning.md")]
struct Manual;
