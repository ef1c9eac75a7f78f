//! The games to report on, held in memory.

mod collection;
mod entrants;
mod limits;
mod packed;
mod pool;
mod profile;
mod source;

pub use collection::Games;
pub(super) use collection::{CountedGame, PairingGames};
pub(super) use limits::OverLimit;
pub use packed::Ending;
pub(super) use packed::{Facts, PackedGame, grid_check};
pub use pool::{Pool, PoolError};
pub(super) use profile::Profile;
pub(super) use source::Source;
