//! Tournaments: from a config, through bots and workers, to result files and a report.
//!
//! This crate is a part of `arena2048`, and has no stable API of its own. Depend on that one.

pub mod bots;
mod code;
pub mod config;
pub mod csv_input;
mod gradebook;
pub mod kinds;
pub mod report;
pub mod results;
pub mod runner;
pub mod stats;
pub mod text;
#[cfg(feature = "tuning")]
pub mod tuning;
