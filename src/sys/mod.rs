//! Clocks, threads and files: all that differs by operating system.

mod clock;
mod files;
mod journal;
mod machine;
mod memory;
mod pauses;
mod process;
#[cfg(feature = "cli")]
mod screen;
mod shell;
mod stamps;
#[cfg(feature = "cli")]
mod stdout;
mod text;
mod threads;

#[cfg(test)]
pub(crate) use clock::FakeClock;
pub(crate) use clock::{Clock, HAS_CPU_CLOCK, Stopwatch};
pub(crate) use files::{Draft, available_disk, cut_file, remove_drafts, replace_file, sync_name};
#[cfg(feature = "cli")]
pub(crate) use files::{remove_drafts_of, survive_size_limit};
pub(crate) use journal::{Appender, Journal};
pub(crate) use machine::{Machine, cores};
pub(crate) use memory::{Mapped, SharedFloat, SharedFloats, available_memory, prefetch};
pub(crate) use pauses::{Pause, PauseWatch};
pub(crate) use process::{
    CAN_WATCH_PROCESSES, Children, Launch, News, Pipe, Process, Usage, describe_exit, find_on_path,
    is_executable,
};
#[cfg(feature = "cli")]
pub(crate) use screen::{Diversion, Signal, on_fatal_signal};
pub(crate) use shell::shell_word;
#[cfg(feature = "cli")]
pub(crate) use stdout::take_stdout;
pub(crate) use text::{Detected, decode};
pub(crate) use threads::ThreadPriority;
