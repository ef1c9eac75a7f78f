//! A referee and tournament runner for 2048 AIs.
//!
//! | to | see |
//! |---|---|
//! | write an AI | [`Player`], [`Computer`] and [`Turn`], or just an [`Evaluation`] |
//! | give it a name and options | [`Kind`] and [`Registry`] |
//! | play one game | [`GameManager`], or step a [`game::Game`] yourself |
//! | play a tournament | [`Config`] and [`Tournament`] |
//! | read what a run saved | [`report::Report`] and [`results::Replays`] |
//! | train a model of your own | [`learn::Environment`] |
//! | get every command in your own program | `cli::run`, under the default `cli` feature |
//!
//! ```
//! use arena2048::prelude::*;
//! use arena2048::{Config, Registry, Tournament};
//!
//! let roomy = Kind::evaluation("Keeps cells free", |_| {
//!     |grid: &Grid| grid.empty_cells().len() as f64
//! });
//! let registry = Registry::builtin().with("roomy", roomy);
//! let config = Config::parse(
//!     "games = 10
//!      time.turn_ms = 0
//!      players = [{ kind = 'roomy', depth = 2 }, { kind = 'random' }]",
//! )?;
//! let run = Tournament::new(config.check(&registry)?).run()?;
//! assert_eq!(run.report().standings().next().unwrap().player(), "roomy");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs, missing_debug_implementations, unnameable_types)]

// Files in `players/` name this crate as any other crate would, so that they can be copied out.
extern crate self as arena2048;

pub mod agent;
pub mod champion;
#[cfg(feature = "cli")]
pub mod cli;
pub mod config;
pub mod exact;
pub mod game;
pub mod learn;
mod players;
pub mod random;
pub mod registry;
pub mod report;
pub mod results;
pub mod rules;
pub mod search;
pub mod tournament;

pub use agent::{Analysis, Computer, Placement, Player, Role, Turn};
pub use config::Config;
pub use game::{GameManager, GameRecord, Outcome, TimeControl};
pub use random::{Deal, Rng};
pub use registry::{Kind, Options, Registry};
pub use rules::{Cell, Direction, Grid, Preset, Rules, Size, Tile};
pub use search::Evaluation;
pub use tournament::Tournament;

/// What a file in `players/` needs: `use arena2048::prelude::*;`.
///
/// ```
/// use arena2048::prelude::*;
///
/// pub fn kind() -> Kind {
///     Kind::evaluation("Likes a choice of moves", |_| {
///         |grid: &Grid| grid.legal_moves().len() as f64
///     })
/// }
/// # assert_eq!(kind().role(), arena2048::Role::Player);
/// ```
pub mod prelude {
    pub use crate::registry::Preparation;
    pub use crate::{
        Analysis, Cell, Computer, Direction, Evaluation, Grid, Kind, Options, Placement, Player,
        Tile, Turn,
    };
}

/// Compiles and runs the Rust in the README and the docs.
#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/guide/writing-an-ai.md")]
    struct WritingAnAi;
    #[doc = include_str!("../docs/reference/formats.md")]
    struct Replays;
    #[doc = include_str!("../docs/guide/evaluations.md")]
    struct Evaluations;
    #[doc = include_str!("../docs/guide/training.md")]
    struct Learning;
}
