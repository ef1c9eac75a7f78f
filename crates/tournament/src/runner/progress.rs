//! What a tournament reports while it runs.
#![warn(missing_docs)]

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::referee::GameRecord;

use crate::config::Entrant;

/// News from a running tournament.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// An entrant is being prepared.
    #[non_exhaustive]
    Preparing {
        /// Which one.
        entrant: &'a Entrant,
        /// How much is done, from 0 to 1.
        share: f64,
    },
    /// A game has ended.
    #[non_exhaustive]
    Played {
        /// Who slid.
        player: &'a Entrant,
        /// Who placed.
        computer: &'a Entrant,
        /// How it went.
        record: &'a GameRecord,
    },
    /// Rows of the resumed run were kept out, and their games will be played again unless their
    /// entrant was dropped.
    #[non_exhaustive]
    SetAside {
        /// How many.
        games: u64,
        /// Where they are now.
        folder: &'a Path,
    },
    /// A compiled-in entrant never returned from a call, and continues in a process of its own.
    Isolated(&'a Entrant),
    /// An entrant plays no more: it never returned from a call, or its code changed.
    Withdrawn(&'a Withdrawal),
    /// The number of games still to play is known, or has changed other than by playing one.
    Remaining(u64),
    /// Something that the user should know, and that stops nothing.
    #[doc(hidden)]
    Warning(&'a str),
}

/// An entrant that got stuck, or whose code changed, and so was kept out of the tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withdrawal {
    pub(super) role: Role,
    pub(super) name: String,
    pub(super) reason: String,
    /// `None` if it got stuck.
    #[doc(hidden)]
    pub changed_file: Option<ChangedFile>,
}

/// A file that changed while an entrant played by it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct ChangedFile {
    pub path: PathBuf,
    /// What it was, if the run has a copy.
    pub kept_copy: Option<PathBuf>,
    /// Whether it is the program that a compiled-in entrant runs in. A new build of that may well
    /// have the same entrant.
    pub is_this_program: bool,
}

impl Withdrawal {
    /// The side that it played.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it got stuck, or which file changed.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}
