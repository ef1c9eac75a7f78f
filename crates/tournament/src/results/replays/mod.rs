//! `replays.bin` and its index. docs/replays.md has the format.

mod bits;
mod file;
mod find;
mod record;
mod replay;
mod tape;

pub(super) use file::{
    INDEX_FILE, REPLAYS_FILE, REPLAYS_FORMAT, ReplayReader, SIGNATURE, for_each, write_index,
};
pub use find::{Pick, Replays};
pub(super) use record::{HEAD_BYTES, Record, Tag};
pub use replay::{Replay, Step};
pub use tape::Tape;
