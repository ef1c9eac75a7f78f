//! Writing games to a run's files. A worker thread turns each game into bytes (`encoder`), and
//! one thread appends them (`writer`).

mod appended_file;
mod encoder;
mod from_replays;
mod open_files;
mod writer;

pub(crate) use encoder::{Encoded, Encoder};
pub use from_replays::write_moves;
pub(super) use from_replays::{rebuild_games, rebuild_moves};
pub(crate) use writer::RunWriter;
