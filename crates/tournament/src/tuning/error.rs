//! Why a tuning cannot start or go on.

use std::path::PathBuf;

use crate::config::ConfigError;
use crate::results::FolderError;
use crate::runner::RunError;

#[derive(Debug, thiserror::Error)]
pub enum TuneError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("`{0}` has two ranges; give each option one")]
    RepeatedKey(String),
    #[error("{0} ranges are over the limit of {1}")]
    TooManyRanges(usize, usize),
    #[error("{} holds a tuning already; choose another folder, or add --resume to continue it", .0.display())]
    Taken(PathBuf),
    #[error("cannot resume {}: {}; start afresh without --resume", .0.display(), .1)]
    CannotResume(PathBuf, String),
    #[error(
        "`{0}` was edited while it was being tuned; undo that and add --resume, or start afresh"
    )]
    Edited(String),
    #[error("no setting of the first round could finish a game; with {settings}: {detail}")]
    NothingPlays { settings: String, detail: String },
}

impl From<FolderError> for TuneError {
    fn from(error: FolderError) -> Self {
        Self::Run(error.into())
    }
}
