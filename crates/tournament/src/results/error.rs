//! Why a run's folder could not be used, read or written.
#![warn(missing_docs)]

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::file_names::REPLAYS_FORMAT;
use crate::config::{ConfigError, RUN_FILE};

/// A folder that cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// It holds results, which are never overwritten.
    #[error("{} already exists, and results are never overwritten; choose another folder", .0.display())]
    Taken(PathBuf),
    /// Another process is using it.
    #[error("{} is in use by another arena2048; wait for that to end, or stop it", .0.display())]
    Busy(PathBuf),
    /// Its games were played under a different plan. The message lists the differences.
    #[error("{0}")]
    OtherPlan(String),
    /// It cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// It cannot be made or written to.
    #[error(transparent)]
    Unusable(#[from] WriteError),
}

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| {
            let path = path.to_owned();
            Self { path, cause }
        }
    }

    /// Whether the disk or a quota is full, so that the same write may work later.
    #[doc(hidden)]
    pub fn is_out_of_room(&self) -> bool {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        matches!(
            self.cause.kind(),
            StorageFull | QuotaExceeded | FileTooLarge
        )
    }
}

/// A run's folder that cannot be read, or does not hold what was asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It has no `run.toml`.
    #[error("{} is not the folder of a run: it has no {RUN_FILE}", .0.display())]
    NotARun(PathBuf),
    /// Its `run.toml` is wrong, or in a newer format.
    #[error(transparent)]
    RunFile(#[from] ConfigError),
    /// The system could not read a file.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// Which one.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is not as a run writes it.
    #[error("{}: {what}", path.display())]
    #[non_exhaustive]
    Malformed {
        /// Which one.
        path: PathBuf,
        /// What is wrong with it, and where.
        what: String,
    },
    /// A file was written by a later version, in a format that this one does not know.
    #[error("{} is in format {format}, newer than this program's {REPLAYS_FORMAT}; upgrade arena2048", path.display())]
    #[non_exhaustive]
    Newer {
        /// Which one.
        path: PathBuf,
        /// The version of its format.
        format: u64,
    },
    /// There is no such game or entrant. The message says which.
    #[error("{0}")]
    NotFound(String),
}

impl ReadError {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| {
            let path = path.to_owned();
            Self::Io { path, cause }
        }
    }

    pub(crate) fn malformed(path: &Path, what: impl fmt::Display) -> Self {
        let (path, what) = (path.to_owned(), what.to_string());
        Self::Malformed { path, what }
    }
}
