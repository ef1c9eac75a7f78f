//! The files of a run. No part in this list imports one that comes after it.
//!
//! - `plan`: which games a run has, and their ids.
//! - `replays`: `replays.bin` and its index.
//! - `logs`: what each bot printed.
//! - `rows`: the columns of each CSV.
//! - `folder`: choosing and locking a run's folder.
//! - `saved`: finding the games that a folder holds.
//! - `writing`: writing games to the files.
//! - `resume`, `merge` and `verify`: what their commands do to a folder.

mod error;
mod file_names;
mod folder;
mod logs;
mod merge;
mod micros;
mod named_game;
mod plan;
mod replays;
mod resume;
mod review;
mod rows;
mod saved;
mod verify;
mod writing;

pub use error::{FolderError, ReadError, WriteError};
pub use file_names::GAMES_FILE;
pub(crate) use file_names::{ENTRANTS_FILE, SET_ASIDE, file_stem};
pub(crate) use folder::{Destination, RunFolder};
pub use folder::{has_games, is_running, remove_results};
pub(crate) use logs::Log;
pub use merge::{Merged, merge};
pub(crate) use micros::micros;
pub(crate) use named_game::NamedGame;
pub use plan::Missing;
pub(crate) use plan::{GameId, GameSet, Pairing};
pub(crate) use replays::StepWriter;
pub use replays::{Pick, Replay, Replays, Step};
pub use resume::ResumeOptions;
pub(crate) use resume::ResumedRun;
pub use review::{Mistake, Review};
pub(crate) use rows::cells;
pub use rows::cells::unguarded;
pub use saved::plain_games_csv;
pub use verify::{Verified, verify};
pub use writing::write_moves;
pub(crate) use writing::{Encoded, Encoder, RunWriter};
