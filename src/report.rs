//! What the games add up to: standings for each Computer, and Players compared in pairs.
//!
//! ```
//! use arena2048::report::Report;
//!
//! # let folder = tempfile::tempdir()?;
//! # let games = folder.path().join("games.csv");
//! std::fs::write(&games, "player,score\nold,900\nold,1100\nnew,1900\nnew,2100")?;
//! let report = Report::read(&[games])?;
//! let leader = report.standings().next().unwrap();
//! assert_eq!((leader.player(), leader.mean_score()), ("new", Some(2000.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use arena2048_tournament::report::{Report, ReportError, Standing};
