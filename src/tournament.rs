//! Playing a [`Plan`](crate::config::Plan): every pairing, on several threads, whatever the agents do.
//!
//! ```
//! use arena2048::tournament::Progress;
//! use arena2048::{Config, Registry, Tournament};
//!
//! let config = Config::parse("games = 10\nplayers = [{ kind = 'greedy' }]")?;
//! let mut scores = Vec::new();
//! Tournament::new(config.check(&Registry::builtin())?).run_observed(|progress| {
//!     if let Progress::Played { record, .. } = progress {
//!         scores.push(record.score());
//!     }
//! })?;
//! assert_eq!(scores.len(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use arena2048_tournament::runner::{Progress, Run, RunError, Tournament, Withdrawal};
