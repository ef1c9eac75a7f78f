//! Learning to play: a trained [`Network`] to search with, and an [`Environment`] in which to train
//! a model of your own.

mod duel_play;
mod environment;
mod error;
mod features;
mod file;
mod learner;
mod network;
mod self_play;
mod settings;
mod shipped;
#[cfg(test)]
mod tests;
mod trainer;
mod training_stats;
mod tuples;
mod value_function;

pub use environment::{Environment, Snapshot, Step, training_deal};
pub use error::{NetworkError, TooLarge, format_bytes};
pub use network::Network;
pub use settings::{LearningMethod, TrainingSettings};
pub use trainer::{RoundLimits, Trainer};
pub use training_stats::TrainingStats;
pub use tuples::Tuples;
