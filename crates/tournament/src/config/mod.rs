//! From a tournament file to a checked [`Plan`], and from that to the `run.toml` that records it.

mod class;
mod differences;
mod entrant;
mod entrant_tables;
mod error;
mod fingerprint;
mod grading;
mod isolation;
mod kept_replays;
mod members;
mod overrides;
mod pick;
mod plan;
mod rules;
mod run_file;
mod run_format;
mod run_table;
mod shard;
mod student;
mod sweep;
mod table;
mod time;
mod toml_text;
mod unchecked;

pub use class::Class;
pub(crate) use differences::Differences;
pub use entrant::Entrant;
pub use error::ConfigError;
pub use grading::Grading;
pub use kept_replays::KeptReplays;
pub use plan::Plan;
pub use run_file::{RecordedEntrant, RunFile};
pub use run_format::RUN_FILE;
pub use shard::Shard;
pub use student::Student;
pub use unchecked::Config;
