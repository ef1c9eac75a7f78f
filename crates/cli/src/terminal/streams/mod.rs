//! The standard streams: keeps what agents print out of the results and off the full screen.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::{
    ControlEchoOff, Output, OutputCapture, clone_output, is_reader_gone, take_stdout,
};
#[cfg(windows)]
pub(super) use windows::{
    ControlEchoOff, Output, OutputCapture, clone_output, is_reader_gone, take_stdout,
};

#[cfg(unix)]
pub(crate) use unix::survive_closed_stderr;
#[cfg(windows)]
pub(crate) use windows::survive_closed_stderr;
