//! `replays.bin` and its index. docs/reference/formats.md has the format.

mod bits;
mod error;
mod file;
mod find;
mod numbers;
mod record;
mod replay;
mod steps;

pub(super) use file::{ReplayReader, SIGNATURE, upgrade_signature, write_index};
pub use find::{Pick, Replays};
pub(super) use record::{HEADER_BYTES, ReplayRecord};
pub use replay::Replay;
pub use steps::Step;
pub(crate) use steps::StepWriter;
