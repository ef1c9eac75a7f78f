//! What can be learned about a running process.

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipe {
    Stdout,
    Stderr,
}

/// The result of waiting for a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcessEvent {
    Quiet,
    Output,
    /// It has closed its standard output.
    HungUp,
    /// It has ended, and all that it wrote has been read. The status is lost if its reaper was killed.
    Ended(Option<ExitStatus>),
}

/// What a process and all its descendants have used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    /// In bytes: what they hold now together, or the peak of any one, whichever is more.
    pub memory: u64,
}
