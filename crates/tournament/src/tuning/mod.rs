//! Searching a Player's options for its best mean score. docs/internals/algorithms.md tells how.
//!
//! The `search` proposes a round of settings within each `range`. The `tuner` plays each as a
//! `trial`, and keeps them all in its `folder`, from which a tuning can be resumed.

mod error;
mod folder;
mod range;
mod search;
mod trial;
mod tuner;

pub use error::TuneError;
pub use range::{Range, RangeError};
pub use trial::Trial;
pub use tuner::{Tuner, TunerOptions};
