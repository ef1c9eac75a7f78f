//! `logs/`: what each bot printed, in a file of bounded size.

mod file;
mod log;
mod read;

pub(crate) use log::Log;
