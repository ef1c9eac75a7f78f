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

pub use arena2048_tournament::results::{
    FolderError, Missing, Pick, ReadError, Replay, Replays, Step, Verified, WriteError, verify,
};
