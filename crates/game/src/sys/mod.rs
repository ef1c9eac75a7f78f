//! Clocks, threads, processes and files: all that differs by operating system.

mod clock;
mod file_stamp;
mod files;
mod free_memory;
mod journal;
mod machine;
mod memory;
mod pauses;
mod process;
mod resources;
mod shell;
mod stamps;
mod threads;

pub use clock::{Clock, FakeClock, HAS_CPU_CLOCK, Stopwatch};
pub use file_stamp::FileStamp;
pub use files::{
    Draft, available_disk, cut_file, remove_drafts, remove_drafts_of, replace_file, sync_name,
};
pub use free_memory::{available_memory, total_memory};
pub use journal::{Appender, Journal};
pub use machine::{Machine, cores, total_cores};
pub use memory::{Mapped, SharedFloat, SharedFloats, prefetch};
pub use pauses::{Pause, PauseWatch};
pub use process::{
    CAN_WATCH_PROCESSES, Children, Launch, Pipe, Process, ProcessEvent, Usage, can_run_programs,
    describe_exit, find_on_path, is_executable, was_killed_for_limit,
};
pub use resources::{
    SystemError, check_resources, cpu_time_limit, out_of_memory_kills, raise_limits,
};
pub use shell::{
    arguments, path_option, quoted_option, set_arguments, shell_flag, shell_path, shell_program,
    shell_values, shell_word,
};
pub(crate) use threads::ThreadPriority;
