//! The standard streams: keeping what agents print out of results and pictures.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(crate) use unix::{Diversion, Output, QuietEcho, clone_output, take_stdout};
#[cfg(windows)]
pub(crate) use windows::{Diversion, Output, QuietEcho, clone_output, take_stdout};
