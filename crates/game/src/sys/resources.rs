//! What the machine must provide for bots to run, and what to tell the user when it does not.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::RwLock;
use std::time::Duration;
use std::{env, thread};

/// What [`check_resources`] asks for. A Java runtime starts about 20 threads.
const SPARE_THREADS: usize = 32;
const SPARE_FILES: usize = 8;
const SPARE_TEMP_BYTES: usize = 256 << 10;

/// A call to the system that failed, with the way on where we know it.
#[derive(Debug, thiserror::Error)]
pub enum SystemError {
    #[error(
        "cannot write in the temporary folder {}: {cause}; make room there, or set TMPDIR to another folder",
        folder.display()
    )]
    TempFolder { folder: PathBuf, cause: io::Error },
    #[error("too many files are open; lower --jobs, or raise the limit of `ulimit -n`")]
    Files,
    #[error(
        "no more processes or threads can be started; lower --jobs, or raise the limit of `ulimit -u` or of the container"
    )]
    Processes,
    #[error("the machine is out of memory; lower --jobs")]
    Memory,
    #[error(transparent)]
    Other(io::Error),
}

impl SystemError {
    pub(super) fn in_temp_folder(error: io::Error) -> Self {
        match error.into() {
            Self::Other(cause) => Self::TempFolder {
                folder: env::temp_dir(),
                // `tempfile` adds a random name, which says nothing.
                cause: cause.kind().into(),
            },
            other => other,
        }
    }
}

impl From<io::Error> for SystemError {
    fn from(error: io::Error) -> Self {
        match (error.kind(), error.raw_os_error()) {
            (ErrorKind::WouldBlock, _) => Self::Processes,
            (ErrorKind::OutOfMemory, _) => Self::Memory,
            #[cfg(unix)]
            (_, Some(libc::EMFILE | libc::ENFILE)) => Self::Files,
            _ => Self::Other(error),
        }
    }
}

/// Takes some of each resource that a bot may have lacked, and gives it back.
pub fn check_resources(needs_temp_folder: bool) -> Result<(), SystemError> {
    let files = (0..SPARE_FILES).map(|_| File::open("/dev/null"));
    drop(files.collect::<io::Result<Vec<_>>>()?);
    if needs_temp_folder {
        tempfile::tempfile()
            .and_then(|mut file| file.write_all(&vec![1; SPARE_TEMP_BYTES]))
            .map_err(SystemError::in_temp_folder)?;
    }
    // Each thread waits at this lock, so that all exist at once.
    let lock = RwLock::new(());
    thread::scope(|scope| {
        let _held = lock.write();
        (0..SPARE_THREADS).try_for_each(|_| {
            let builder = thread::Builder::new().stack_size(64 << 10);
            builder.spawn_scoped(scope, || drop(lock.read()))?;
            Ok(())
        })
    })
}

/// Raises this process's soft limits on open files and on processes, as far as that is allowed.
pub fn raise_limits() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        /// Enough for a thousand jobs, and the most that macOS accepts.
        const MOST_FILES: u64 = 10_240;

        let raise = |resource, most: u64| {
            let Rlimit { current, maximum } = getrlimit(resource);
            let wanted = maximum.map_or(most, |maximum| maximum.min(most));
            if current.is_some_and(|current| current < wanted) {
                let current = Some(wanted);
                let _ = setrlimit(resource, Rlimit { current, maximum });
            }
        };
        raise(Resource::Nofile, MOST_FILES);
        raise(Resource::Nproc, u32::MAX.into());
    }
}

/// The CPU time after which the system kills any process that we start, as `ulimit -t` sets it.
pub fn cpu_time_limit() -> Option<Duration> {
    #[cfg(unix)]
    let seconds = rustix::process::getrlimit(rustix::process::Resource::Cpu).current;
    #[cfg(not(unix))]
    let seconds = None;
    seconds.map(Duration::from_secs)
}

/// How many processes Linux has killed for lack of memory, in any cgroup, since it booted.
pub fn out_of_memory_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    let mut lines = counters.lines();
    lines.find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}
