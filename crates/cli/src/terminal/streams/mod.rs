//! The standard streams: keeps what agents print out of the results and off the full screen.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::{ControlEchoOff, Output, OutputCapture, clone_output, take_stdout};
#[cfg(windows)]
pub(super) use windows::{ControlEchoOff, Output, OutputCapture, clone_output, take_stdout};
