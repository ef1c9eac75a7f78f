//! Learning to play: a trained [`Network`] to search with, and an [`Environment`] in which to train
//! a model of your own.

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

pub use environment::{Environment, Step};
pub use error::{NetworkError, TooLarge, in_units};
pub use network::Network;
pub use recipe::{Method, Recipe};
pub use tally::Tally;
pub use trainer::{Goal, Trainer};
pub use tuples::Tuples;
