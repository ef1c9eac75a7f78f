//! Running a program that cannot be trusted to answer, to stop, or to clean up after itself.

#[cfg(unix)]
mod children;
mod launch;
#[cfg(unix)]
mod reaper;
#[cfg(unix)]
mod running;
mod status;
#[cfg(not(unix))]
mod unsupported;
#[cfg(unix)]
mod usage;

pub use launch::{CAN_WATCH_PROCESSES, Launch, can_run_programs, find_on_path, is_executable};
pub use status::{Pipe, ProcessEvent, Usage};
#[cfg(not(unix))]
pub use unsupported::{Children, Process, describe_exit, was_killed_for_limit};
#[cfg(unix)]
pub use {
    children::Children,
    running::{Process, describe_exit, was_killed_for_limit},
};
