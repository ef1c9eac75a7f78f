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

pub use arena2048_ai::learn::{Environment, Network, NetworkError, Step};
