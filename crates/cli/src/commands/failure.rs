//! Exit codes, and the errors that end a command.

use std::fmt::Display;
use std::io;

use arena2048_tournament::config::ConfigError;
use arena2048_tournament::report::{ReportError, ReportErrorKind};
use arena2048_tournament::results::{FolderError, ReadError};
use arena2048_tournament::runner::RunError;

use crate::terminal::Console;

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    /// Also when there were forfeits, which are results and not errors.
    Done = 0,
    /// Something failed, or planned games were left unplayed.
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

pub(super) enum Failure {
    Config(ConfigError),
    Other(Exit, String),
}

impl Failure {
    pub fn bad_input(message: impl Display) -> Self {
        Self::Other(Exit::BadInput, message.to_string())
    }

    pub fn failed(message: impl Display) -> Self {
        Self::Other(Exit::Failed, message.to_string())
    }

    pub fn output(error: io::Error) -> Self {
        Self::failed(format_args!("cannot write to standard output: {error}"))
    }

    /// Prints the error.
    pub fn report(self) -> Exit {
        match self {
            Self::Config(error) => {
                Console::note(error.to_ansi());
                Exit::BadInput
            }
            Self::Other(exit, message) => {
                Console::error(message);
                exit
            }
        }
    }
}

impl From<ConfigError> for Failure {
    fn from(error: ConfigError) -> Self {
        Self::Config(error)
    }
}

impl From<ReportError> for Failure {
    fn from(error: ReportError) -> Self {
        match error.0 {
            ReportErrorKind::RunFile(error) => error.into(),
            ReportErrorKind::Write { .. } => Self::failed(error),
            _ => Self::bad_input(error),
        }
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        let exit = match error {
            RunError::Folder(error) => return error.into(),
            RunError::RandomShard | RunError::Prepare { .. } => Exit::BadInput,
            RunError::Cancelled => Exit::Interrupted,
            _ => Exit::Failed,
        };
        Self::Other(exit, error.to_string())
    }
}

impl From<FolderError> for Failure {
    fn from(error: FolderError) -> Self {
        match error {
            FolderError::Unreadable(ReadError::RunFile(error)) => Self::Config(error),
            FolderError::Unusable(error) if error.is_out_of_room() => Self::failed(error),
            other => Self::bad_input(other),
        }
    }
}
