//! Why a tournament could not start or continue.
#![warn(missing_docs)]

use std::io;

use arena2048_game::agent::Role;
use arena2048_game::referee::RefereeError;

use crate::report::ReportError;
use crate::results::{FolderError, WriteError};

/// Why a tournament could not start or continue.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The folder cannot be used. Nothing was written.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// `run --shard` was given a plan whose seed is drawn. Nothing was written.
    #[doc(hidden)]
    #[error(
        "every shard must play the same deals, so the seed cannot be \"random\"; give a number, as with --seed"
    )]
    RandomShard,
    /// An entrant could not be prepared. Nothing was written.
    #[error("cannot prepare the {role} `{name}`: {reason}")]
    #[non_exhaustive]
    Prepare {
        /// Its side.
        role: Role,
        /// Its name.
        name: String,
        /// What its kind said.
        reason: String,
    },
    /// The run was cancelled before its first game. Nothing was written.
    #[error("interrupted before the first game")]
    Cancelled,
    /// Results could not be saved.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The games are saved, but their report could not be made.
    #[error(transparent)]
    Report(#[from] ReportError),
    /// The referee or its machine failed in a game, which is left unplayed. Earlier games are saved.
    #[doc(hidden)]
    #[error(
        "the run stopped at game {game} of the {role} `{name}`, which does not count as a forfeit: {cause}"
    )]
    Referee {
        role: Role,
        name: String,
        game: u64,
        cause: RefereeError,
    },
    /// A thread could not be started, or ended by itself.
    #[error("a worker thread failed: {0}; try fewer --jobs")]
    Worker(io::Error),
}

/// Converts an error from after the folder was claimed, when a failed write is not the input's fault.
pub(super) fn after_claim(error: FolderError) -> RunError {
    match error {
        FolderError::Unusable(error) => RunError::Write(error),
        other => RunError::Folder(other),
    }
}
