//! Telling the machine's trouble from a bot's own doing.
//!
//! A bot can print any message and exit with any status, so neither is evidence. Only these are:
//! that none of its code had run, what the system recorded, and what fails for us too once the bot
//! is gone.

use std::path::PathBuf;
use std::time::Duration;

use arena2048_game::referee::{Millis, RefereeError};
use arena2048_game::sys::{SystemError, Usage};

/// Each message is worded to follow the bot's name and a colon.
#[derive(Debug, thiserror::Error)]
pub(super) enum MachineTrouble {
    #[error("cannot start {}: {cause}", program.display())]
    CannotStart {
        program: PathBuf,
        cause: SystemError,
    },
    #[error(
        "cannot start {}: it is missing, or so is its folder, or the interpreter that its first line names",
        .0.display()
    )]
    NotFound(PathBuf),
    #[error("none of its code had run when the arena's own set-up {0}")]
    SetUpFailed(String),
    #[error("the arena's own set-up for it took over {}; lower --jobs", Millis(*.0))]
    SetUpTooSlow(Duration),
    #[error(transparent)]
    Lacks(SystemError),
    #[error(
        "the machine ran out of memory and killed it, when it was using {} MB; lower --jobs, or set a `memory_mb` that the machine can give to every job",
        .0 >> 20
    )]
    OutOfMemory(u64),
    #[error(
        "the system killed it after {} s of CPU time; raise the limit of `ulimit -t`, or set `restart = true`",
        .0.as_secs()
    )]
    CpuTimeLimit(Duration),
}

impl From<MachineTrouble> for RefereeError {
    fn from(trouble: MachineTrouble) -> Self {
        Self::new(trouble)
    }
}

/// What is known of a bot that ended by a signal that the system's limits send.
#[derive(Clone, Copy, Debug)]
pub(super) struct Killing {
    /// The last reading of its CPU time, and the highest of its memory.
    pub usage: Usage,
    /// Whether the system killed any process for lack of memory while the bot ran.
    pub memory_ran_out: bool,
    /// The bytes that the bot may use. Past this, a lack of memory is its own doing.
    pub fair_memory: u64,
    pub cpu_time_limit: Option<Duration>,
}

impl Killing {
    pub fn trouble(self) -> Option<MachineTrouble> {
        let Usage { cpu, memory } = self.usage;
        if self.memory_ran_out && memory <= self.fair_memory {
            return Some(MachineTrouble::OutOfMemory(memory));
        }
        // The last reading is from a little before the end.
        let reached = self.cpu_time_limit.filter(|&limit| cpu >= limit / 4 * 3);
        reached.map(MachineTrouble::CpuTimeLimit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kill_is_the_machines_doing_only_if_the_system_bears_that_out() {
        let second = Duration::from_secs(1);
        let trouble = |megabytes: u64, memory_ran_out, cpu_time_limit| {
            let usage = Usage {
                cpu: second * 9,
                memory: megabytes << 20,
            };
            let killing = Killing {
                usage,
                memory_ran_out,
                fair_memory: 500 << 20,
                cpu_time_limit,
            };
            format!("{:?}", killing.trouble())
        };
        assert_eq!(trouble(1, true, None), "Some(OutOfMemory(1048576))");
        assert_eq!(trouble(501, true, None), "None");
        assert_eq!(trouble(1, false, None), "None");
        assert_eq!(
            trouble(1, false, Some(second * 10)),
            "Some(CpuTimeLimit(10s))"
        );
        assert_eq!(trouble(1, false, Some(second * 60)), "None");
    }
}
