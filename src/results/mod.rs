//! The files of a run: writing them, taking them up again, checking them and joining them.
//!
//! ```
//! use arena2048::{Config, Registry, Tournament, results};
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! let config = Config::parse("games = 10\nplayers = [{ kind = 'greedy' }]")?;
//! Tournament::new(config.check(&Registry::builtin())?).save_in(folder).run()?;
//!
//! let verified = results::verify(folder, |problem| println!("{problem}"))?;
//! assert_eq!((verified.matched(), verified.problems()), (10, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clashes;
mod columns;
mod encoder;
mod entrants;
mod error;
mod folder;
mod game_set;
mod games;
mod lines;
mod lock;
mod logs;
mod merge;
mod missing;
mod moves;
mod parts;
mod repair;
mod replays;
mod resume;
mod resumption;
mod reviews;
mod roster;
mod spans;
mod survey;
mod verify;
mod writer;

pub(crate) use columns::{Column, Field, Table, unguarded};
pub(crate) use encoder::{Encoded, Encoder};
pub(crate) use entrants::ENTRANTS_FILE;
pub use error::{FolderError, ReadError, WriteError};
pub(crate) use folder::{Destination, RunFolder};
pub(crate) use game_set::{GameId, GameSet, Pairing};
pub(crate) use games::{GAMES_FILE, GameRow};
pub(crate) use logs::Log;
pub(crate) use merge::{Merged, merge};
pub use missing::Missing;
pub(crate) use moves::write_moves;
pub(crate) use repair::SET_ASIDE;
pub(crate) use replays::Tape;
pub use replays::{Pick, Replay, Replays, Step};
pub(crate) use resume::Past;
pub(crate) use resumption::Resumption;
pub(crate) use reviews::{Mistake, Review};
pub use verify::{Verified, verify};
pub(crate) use writer::RunWriter;
