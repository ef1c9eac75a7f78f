//! Why games could not be read, or their report not saved.
#![warn(missing_docs)]

use std::io;
use std::path::{Path, PathBuf};

use crate::config::ConfigError;

/// Why games could not be read, or their report not saved. Its message names the file, and the
/// line and the column where it can.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReportError(#[doc(hidden)] pub ReportErrorKind);

#[derive(Debug, thiserror::Error)]
#[doc(hidden)]
pub enum ReportErrorKind {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    /// A file is malformed, or could be read in two ways.
    #[error("{}{place}: {problem}", path.display())]
    Content {
        path: PathBuf,
        /// Like `, line 7, column 5 (score)`. Empty if the whole file is at fault.
        place: String,
        problem: String,
    },
    /// A run's `run.toml` is wrong, or in a newer format.
    #[error(transparent)]
    RunFile(ConfigError),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

impl From<ConfigError> for ReportError {
    fn from(error: ConfigError) -> Self {
        Self(ReportErrorKind::RunFile(error))
    }
}

impl ReportError {
    pub(super) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        let path = path.to_owned();
        move |cause| Self(ReportErrorKind::Read { path, cause })
    }

    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        let path = path.to_owned();
        move |cause| Self(ReportErrorKind::Write { path, cause })
    }

    pub(super) fn whole_file(path: &Path, problem: impl Into<String>) -> Self {
        Self::at(path, String::new(), problem)
    }

    pub(super) fn at(path: &Path, place: String, problem: impl Into<String>) -> Self {
        Self(ReportErrorKind::Content {
            path: path.to_owned(),
            place,
            problem: problem.into(),
        })
    }
}
