//! Running a program that cannot be trusted to answer, to stop, or to clean up after itself.

// Where none is started, these types only give the callers something to compile against.
#![cfg_attr(not(unix), allow(dead_code))]

#[cfg(unix)]
mod children;
#[cfg(unix)]
mod running;
#[cfg(not(unix))]
mod unsupported;
#[cfg(unix)]
mod usage;
#[cfg(unix)]
mod warden;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

#[cfg(not(unix))]
pub use unsupported::{Children, Process, describe_exit, is_executable};
#[cfg(unix)]
pub use {
    children::Children,
    running::{Process, describe_exit, is_executable},
};

/// Whether a [`Process`] can tell its [`Usage`].
pub const CAN_WATCH_PROCESSES: bool = cfg!(target_os = "linux");

/// Whether this system can start a [`Process`], or else what to tell the user.
pub fn can_run_programs() -> Result<(), &'static str> {
    if cfg!(unix) {
        Ok(())
    } else {
        Err("a bot in a process of its own needs Linux or macOS; on Windows, use WSL")
    }
}

/// How to start a program.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// The working directory. `None` is a new, empty one that lasts as long as the process.
    pub folder: Option<PathBuf>,
    pub variables: Vec<(OsString, OsString)>,
    /// Whether `variables` are all that it gets, or come on top of ours.
    pub clears_environment: bool,
    /// The bytes that any one of its processes may allocate, used or not.
    pub allocation_limit: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipe {
    Stdout,
    Stderr,
}

/// What came of waiting on a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Quiet,
    Output,
    /// It has closed its standard output.
    HungUp,
    /// It has ended, and all that it wrote has been read. The status is lost if its warden was killed.
    Ended(Option<ExitStatus>),
}

/// What a process and all its descendants have used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    /// In bytes: what they hold now together, or the peak of any one, whichever is more.
    pub memory: u64,
}

/// The file that a shell would run for `name`.
pub fn find_on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let mut files = std::env::split_paths(&folders).map(|folder| folder.join(&name));
    std::path::absolute(files.find(|file| is_executable(file))?).ok()
}
