//! On Unix the streams can be redirected while the process runs.

use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, OwnedFd};

use rustix::stdio::{dup2_stderr, dup2_stdout};
use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcgetpgrp, tcsetattr};

/// The real standard output.
pub(crate) type Output = File;

/// Returns the real standard output, and sends whatever else is printed to standard error.
///
/// An agent's `println!` then cannot spoil JSON, nor can a stuck one hold the lock that we need.
pub(crate) fn take_stdout() -> io::Result<Output> {
    let real = io::stdout().as_fd().try_clone_to_owned()?;
    dup2_stdout(io::stderr())?;
    Ok(real.into())
}

pub(crate) fn clone_output(output: &Output) -> io::Result<Output> {
    output.try_clone()
}

/// While this lives, all that the process prints to standard output or error goes into a pipe.
pub(crate) struct OutputCapture {
    stderr: OwnedFd,
}

impl OutputCapture {
    /// The pipe must be read, and closes when the capture is dropped.
    pub fn start() -> io::Result<(Self, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        let stderr = io::stderr().as_fd().try_clone_to_owned()?;
        let capture = Self { stderr };
        dup2_stdout(&writer)?;
        dup2_stderr(&writer)?;
        Ok((capture, reader))
    }
}

impl Drop for OutputCapture {
    fn drop(&mut self) {
        // Both went to standard error before: see `take_stdout`.
        let _ = dup2_stdout(&self.stderr);
        let _ = dup2_stderr(&self.stderr);
    }
}

/// While this lives, the terminal on standard error does not print `^C` for Ctrl-C.
pub(crate) struct ControlEchoOff {
    was_on: bool,
}

impl ControlEchoOff {
    pub fn start() -> Self {
        let was_on = echo_control_keys(false) == Some(true);
        Self { was_on }
    }
}

impl Drop for ControlEchoOff {
    fn drop(&mut self) {
        if self.was_on {
            echo_control_keys(true);
        }
    }
}

/// Returns the earlier setting, if it could be changed.
fn echo_control_keys(is_on: bool) -> Option<bool> {
    let terminal = io::stderr();
    // A job in the background would be stopped for this.
    if tcgetpgrp(&terminal).ok()? != rustix::process::getpgrp() {
        return None;
    }
    let mut modes = tcgetattr(&terminal).ok()?;
    let was_on = modes.local_modes.contains(LocalModes::ECHOCTL);
    modes.local_modes.set(LocalModes::ECHOCTL, is_on);
    tcsetattr(&terminal, OptionalActions::Now, &modes).ok()?;
    Some(was_on)
}
