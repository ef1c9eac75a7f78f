//! On Windows the streams are not redirected, so what an agent prints is mixed with results.

use std::io::{self, PipeReader};

/// Not a `File`, whose bytes a console would read in its own code page and not as UTF-8.
pub(crate) type Output = io::Stdout;

pub(crate) fn take_stdout() -> io::Result<Output> {
    Ok(io::stdout())
}

pub(crate) fn clone_output(_: &Output) -> io::Result<Output> {
    take_stdout()
}

pub(crate) fn is_reader_gone(_: &Output, error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Closing a console ends its programs.
pub(crate) fn survive_closed_stderr() -> io::Result<()> {
    Ok(())
}

pub(crate) struct OutputCapture;

impl OutputCapture {
    /// Captures nothing: the pipe is already closed.
    pub fn start() -> io::Result<(Self, PipeReader)> {
        Ok((Self, io::pipe()?.0))
    }
}

/// A console prints nothing for Ctrl-C while a program handles it.
pub(crate) struct ControlEchoOff;

impl ControlEchoOff {
    pub fn start() -> Self {
        Self
    }
}
