//! A prepared entrant that runs in a process: how to start it, and whether that is still worth it.

use std::io::ErrorKind;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arena2048_game::referee::{Briefing, Fault, Offence, RefereeError, SeatError};
use arena2048_game::sys::{self, Children, Launch, SystemError};

use super::machine_trouble::MachineTrouble;
use super::process::BotProcess;
use super::protocol::{HAND_OVER, HAND_OVER_VARIABLE};

/// The failed starts in a row after which we give up on a bot, if it has never been ready.
const TRIES_AT_FIRST: u32 = 2;
/// The same for one that has, where a busy machine is the likelier cause.
const TRIES_LATER: u32 = 10;

/// How long a process lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lifetime {
    ManyGames,
    OneGame,
    /// One game, whose seed it finds in this environment variable.
    OneSeededGame(&'static str),
}

pub(super) struct Program {
    pub lifetime: Lifetime,
    launch: Launch,
    memory_mb: Option<u64>,
    /// Half of the memory that was free before any bot started. A bot with no `memory_mb` that
    /// takes more is to blame if memory runs out.
    pub fair_memory: u64,
    children: Children,
    starts: Mutex<Starts>,
}

#[derive(Default)]
struct Starts {
    has_been_ready: bool,
    /// These count since the last good start.
    failures: u32,
    wasted: Duration,
    /// Once set, every game is forfeited for this.
    given_up: Option<Fault>,
}

impl Program {
    pub fn new(
        launch: Launch,
        lifetime: Lifetime,
        memory_mb: Option<u64>,
        children: Children,
    ) -> Self {
        Self {
            lifetime,
            launch,
            memory_mb,
            fair_memory: sys::available_memory().unwrap_or(0) / 2,
            children,
            starts: Mutex::default(),
        }
    }

    /// One that forfeits every game for `reason`, with nothing to start.
    pub fn broken(reason: String) -> Self {
        let program = Self::new(
            Launch::default(),
            Lifetime::OneGame,
            None,
            Children::default(),
        );
        program.starts().given_up = Some(Fault::new(Offence::Crash, reason));
        program
    }

    pub fn start(&self, briefing: &Briefing) -> Result<BotProcess, SeatError> {
        self.starts().given_up.clone().map_or(Ok(()), Err)?;
        let mut launch = self.launch.clone();
        if let Lifetime::OneSeededGame(variable) = self.lifetime {
            let seed = briefing.seed.to_string();
            launch.variables.push((variable.into(), seed.into()));
        }
        if launch.has_set_up {
            let variable = (HAND_OVER_VARIABLE.into(), HAND_OVER.into());
            launch.variables.push(variable);
        }
        let started = BotProcess::start(&launch, self.memory_mb, &self.children);
        let program = launch.program;
        started.map_err(|error| {
            let trouble = match error {
                SystemError::Other(cause) if cause.kind() == ErrorKind::NotFound => {
                    MachineTrouble::NotFound(program)
                }
                cause => MachineTrouble::CannotStart { program, cause },
            };
            RefereeError::from(trouble).into()
        })
    }

    /// Whether the machine has what this bot may need. Its process must be gone by now, so that
    /// what it took for itself is free again.
    pub fn check_machine(&self) -> Result<(), MachineTrouble> {
        // A sandbox gets none of our environment, and has a temporary folder of its own.
        let needs_temp_folder = !self.launch.clears_environment;
        sys::check_resources(needs_temp_folder).map_err(MachineTrouble::Lacks)
    }

    pub fn note_good_start(&self) {
        *self.starts() = Starts {
            has_been_ready: true,
            ..Starts::default()
        };
    }

    /// Gives up on the bot once its failures in a row have taken longer than the limit for one start.
    pub fn note_failed_start(&self, fault: &Fault, took: Duration, limit: Option<Duration>) {
        let mut starts = self.starts();
        starts.failures += 1;
        starts.wasted += took;
        let tries = if starts.has_been_ready {
            TRIES_LATER
        } else {
            TRIES_AT_FIRST
        };
        if starts.failures >= tries && limit.is_some_and(|limit| starts.wasted > limit) {
            let (failures, what) = (starts.failures, &fault.what);
            let what =
                format!("not started again after {failures} failed starts; the last: {what}");
            starts
                .given_up
                .get_or_insert(Fault::new(fault.offence, what));
        }
    }

    fn starts(&self) -> MutexGuard<'_, Starts> {
        self.starts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
