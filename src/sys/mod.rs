//! Clocks, threads, processes and files: all that differs by operating system.

mod clock;
mod files;
mod journal;
mod machine;
mod memory;
mod pauses;
mod process;
mod shell;
#[cfg(feature = "cli")]
mod signals;
mod stamps;
#[cfg(feature = "cli")]
mod streams;
mod text;
mod threads;

#[cfg(test)]
pub(crate) use clock::FakeClock;
pub(crate) use clock::{Clock, HAS_CPU_CLOCK, Stopwatch};
pub(crate) use files::{
    Draft, available_disk, cut_file, remove_drafts, remove_drafts_of, replace_file, sync_name,
};
pub(crate) use journal::{Appender, Journal};
pub(crate) use machine::{Machine, cores};
pub(crate) use memory::{Mapped, SharedFloat, SharedFloats, available_memory, prefetch};
pub(crate) use pauses::{Pause, PauseWatch};
pub(crate) use process::{
    CAN_WATCH_PROCESSES, Children, Launch, News, Pipe, Process, Usage, can_run_programs,
    describe_exit, find_on_path, is_executable,
};
pub(crate) use shell::shell_word;
#[cfg(feature = "cli")]
pub(crate) use signals::{Signal, on_fatal_signal, survive_size_limit};
#[cfg(feature = "cli")]
pub(crate) use streams::{Diversion, Output, QuietEcho, clone_output, take_stdout};
pub(crate) use text::{Detected, decode, shown_encoding};
pub(crate) use threads::ThreadPriority;
