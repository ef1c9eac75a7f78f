//! On Unix the streams can be redirected while the process runs.

use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileTypeExt;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};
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

/// Whether a write failed since a pipe or a terminal was closed. The same error from a disk is not
/// that.
pub(crate) fn is_reader_gone(output: &Output, error: &io::Error) -> bool {
    let is_device = |file: std::fs::Metadata| file.file_type().is_char_device();
    error.kind() == io::ErrorKind::BrokenPipe
        || Errno::from_io_error(error) == Some(Errno::IO) && output.metadata().is_ok_and(is_device)
}

/// Once the terminal or the pipe on standard error is closed, discards all that agents print.
/// `println!` would panic, and a compiled-in agent would forfeit every game.
pub(crate) fn survive_closed_stderr() -> io::Result<()> {
    let watch = || -> io::Result<()> {
        let stderr = io::stderr();
        let mut watched = [PollFd::new(&stderr, PollFlags::empty())];
        retry_on_intr(|| poll(&mut watched, None))?;
        if (watched[0].revents()).intersects(PollFlags::HUP | PollFlags::ERR) {
            let nowhere = File::options().write(true).open("/dev/null")?;
            dup2_stdout(&nowhere)?;
            dup2_stderr(&nowhere)?;
            // An agent may have panicked just before. A run takes this signal for the end of a
            // suspension, and so repeats the games that crashed meanwhile.
            signal_hook::low_level::raise(signal_hook::consts::SIGCONT)?;
        }
        Ok(())
    };
    std::thread::Builder::new().spawn(watch).map(drop)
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
