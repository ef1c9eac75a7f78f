//! The commands, one to a file. A program with kinds of its own gets them all from [`run()`].

mod bench;
mod bot;
mod changed_code;
mod check;
mod compare;
mod completions;
mod config_args;
mod contestants;
mod dispatch;
mod failure;
mod files;
mod full_screen;
mod init;
mod interrupt;
mod json;
mod list;
mod merge;
mod new;
mod play;
mod replay;
mod report;
mod resuming;
mod review;
mod run;
mod save;
#[cfg(feature = "web")]
mod serve;
mod solve;
mod stored_game;
mod suggest;
#[cfg(test)]
mod tests;
mod train;
mod tune;
mod verify;

pub use dispatch::run;
use failure::{Exit, Failure};
pub use new::Package;
