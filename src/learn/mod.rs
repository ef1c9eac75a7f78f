//! Learning to play: a trained [`Network`] to search with, and an [`Environment`] in which to train
//! a model of your own.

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
