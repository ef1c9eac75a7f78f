//! Which games a run has: their ids, sets of them, and the plan recorded in `run.toml`.

mod game_set;
mod missing;
mod name_hash;
mod recorded;

pub(crate) use game_set::{GameId, GameSet, Pairing};
pub use missing::Missing;
pub(super) use name_hash::NameHash;
pub(super) use recorded::{NotInPlan, RecordedPlan, load_run_file};
