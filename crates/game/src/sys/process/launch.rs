//! What to start, and whether this system can start it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Whether the CPU time and memory of a process can be read.
pub const CAN_WATCH_PROCESSES: bool = cfg!(target_os = "linux");

/// Whether this system can start a bot, or else what to tell the user.
pub fn can_run_programs() -> Result<(), &'static str> {
    if cfg!(unix) {
        Ok(())
    } else {
        Err("a bot in a process of its own needs Linux or macOS; on Windows, use WSL")
    }
}

/// How to start a program.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// The working directory. `None` is a new, empty one that lasts as long as the process.
    pub folder: Option<PathBuf>,
    pub variables: Vec<(OsString, OsString)>,
    /// Whether `variables` are all that it gets, or come on top of ours.
    pub clears_environment: bool,
    /// Whether it starts with set-up of ours, such as a sandbox, which prints a line as it hands
    /// over to the bot.
    pub has_set_up: bool,
    /// The bytes that any one of its processes may allocate, used or not.
    pub allocation_limit: Option<u64>,
}

/// The file that a shell would run for `name`.
pub fn find_on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let mut files = std::env::split_paths(&folders).map(|folder| folder.join(&name));
    std::path::absolute(files.find(|file| is_executable(file))?).ok()
}

#[cfg(unix)]
pub fn is_executable(file: &Path) -> bool {
    file.is_file() && rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
pub fn is_executable(file: &Path) -> bool {
    file.is_file()
}
