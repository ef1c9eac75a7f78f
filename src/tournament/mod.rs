//! Playing a [`Plan`]: every pairing, on several threads, whatever the agents do.

mod crew;
mod field;
mod in_order;
mod opening;
mod schedule;
mod seats;
mod supervisor;
#[cfg(test)]
mod tests;
mod umpire;
mod worker;

use std::io;
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
pub(crate) use opening::Opened;
#[cfg(feature = "cli")]
pub(crate) use {
    crew::{STACK_BYTES, STUCK_AFTER},
    field::prepare_first,
};

use crate::agent::Role;
use crate::config::{Entrant, Plan, Shard};
use crate::game::GameRecord;
use crate::registry::Cancel;
use crate::report::{Report, ReportError};
use crate::results::{Destination, FolderError, Resumption, WriteError};
use crate::sys::Clock;

/// A tournament, ready to run. Unless it is given a folder, it writes nothing.
///
/// ```
/// use arena2048::{Config, Registry, Tournament};
///
/// let config = Config::parse("players = [{ kind = 'random' }, { kind = 'greedy' }]")?;
/// let run = Tournament::new(config.check(&Registry::builtin())?).run()?;
/// let winner = run.report().standings().next().unwrap();
/// assert_eq!((winner.player(), winner.games()), ("greedy", 100));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Tournament {
    plan: Plan,
    destination: Option<Destination>,
    resumption: Option<Resumption>,
    shard: Option<Shard>,
    is_deal_by_deal: bool,
    cancel: Cancel,
    clock: Clock,
}

/// News from a tournament under way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// An entrant is being prepared.
    #[non_exhaustive]
    Preparing {
        /// Which one.
        entrant: &'a Entrant,
        /// How much is done, from 0 to 1.
        share: f64,
    },
    /// A game has ended.
    #[non_exhaustive]
    Played {
        /// Who slid.
        player: &'a Entrant,
        /// Who placed.
        computer: &'a Entrant,
        /// How it went.
        record: &'a GameRecord,
    },
    /// Rows of the resumed run were taken out, and their games will be played again unless their
    /// entrant was dropped.
    #[non_exhaustive]
    SetAside {
        /// How many.
        games: u64,
        /// Where they are now.
        folder: &'a Path,
    },
    /// A compiled-in entrant never returned from a call, and plays on in a process of its own.
    Isolated(&'a Entrant),
    /// An entrant never returned from a call, and plays no more.
    Withdrawn(&'a Withdrawal),
    /// The number of games still to play is known, or has changed other than by playing one.
    Remaining(u64),
}

/// An entrant that got stuck, and so was taken out of the tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withdrawal {
    role: Role,
    name: String,
    reason: String,
}

impl Withdrawal {
    /// The side that it played.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it got stuck.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// A tournament that is over, though not always with every game played.
#[derive(Clone, Debug)]
pub struct Run {
    report: Report,
    folder: Option<PathBuf>,
    played: u64,
    kept: u64,
    unplayed: u64,
    played_in_vain: u64,
    withdrawals: Vec<Withdrawal>,
    cancelled: bool,
}

impl Run {
    /// The standings of the games that were played.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Where the results are, if they were saved.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The games that were played, forfeits included.
    pub fn played(&self) -> u64 {
        self.played
    }

    /// The games that a resumed run found saved, and did not play again.
    pub fn kept(&self) -> u64 {
        self.kept
    }

    /// The games that were begun anew because the process was suspended, or stalled, in them.
    pub(crate) fn played_in_vain(&self) -> u64 {
        self.played_in_vain
    }

    /// The games that were planned and not played.
    pub fn unplayed(&self) -> u64 {
        self.unplayed
    }

    /// The entrants that got stuck.
    pub fn withdrawals(&self) -> &[Withdrawal] {
        &self.withdrawals
    }

    /// Whether it was stopped before its end.
    pub fn was_cancelled(&self) -> bool {
        self.cancelled
    }
}

/// Why a tournament could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The folder cannot be used. Nothing was written.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// `run --shard` was given a plan whose seed is drawn. Nothing was written.
    #[doc(hidden)]
    #[error(
        "every shard must play the same deals, so the seed cannot be \"random\"; give a number, as with --seed"
    )]
    RandomShard,
    /// An entrant could not be prepared. Nothing was written.
    #[error("cannot prepare the {role} `{name}`: {reason}")]
    #[non_exhaustive]
    Prepare {
        /// Its side.
        role: Role,
        /// Its name.
        name: String,
        /// What its kind said.
        reason: String,
    },
    /// The run was cancelled before its first game. Nothing was written.
    #[error("interrupted before the first game")]
    Cancelled,
    /// Results could not be saved.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The games are saved, but their report could not be made.
    #[error(transparent)]
    Report(#[from] ReportError),
    /// A thread could not be started, or ended by itself.
    #[error("a worker thread failed: {0}")]
    Worker(io::Error),
}

impl Tournament {
    /// A tournament of `plan`.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            destination: None,
            resumption: None,
            shard: None,
            is_deal_by_deal: false,
            cancel: Cancel::new(),
            clock: Clock::System,
        }
    }

    /// Saves the results in `folder`, which is made if need be and must not hold results already.
    pub fn save_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.destination = Some(Destination::Folder(folder.into()));
        self
    }

    /// Saves the results in a new folder within `parent`: `NAME-001`, or the next free number.
    pub fn save_under(mut self, parent: impl Into<PathBuf>) -> Self {
        self.destination = Some(Destination::Numbered(parent.into()));
        self
    }

    /// Plays only the games that the folder lacks: the one given to [`save_in`](Self::save_in), or
    /// the newest of this name [`save_under`](Self::save_under). With none, the run starts. The
    /// plan may have more games and entrants than before, and keeps a seed that was drawn.
    pub fn resume(mut self) -> Self {
        self.resumption.get_or_insert_default();
        self
    }

    /// Resumes, with the games of this entrant set aside and played again. An entrant whose
    /// fingerprint has changed needs that.
    pub(crate) fn redo(mut self, name: impl Into<String>) -> Self {
        self.resumption
            .get_or_insert_default()
            .redo
            .push(name.into());
        self
    }

    /// Resumes, with the games set aside of an entrant that is no longer in the plan.
    pub(crate) fn drop_entrant(mut self, name: impl Into<String>) -> Self {
        self.resumption
            .get_or_insert_default()
            .drop
            .push(name.into());
        self
    }

    /// Plays only one share of every pairing, for [`merge`](crate::results::merge) to join.
    pub(crate) fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Saves and tells of a new run's games a whole deal at a time, in order, until it is cancelled.
    #[cfg(feature = "cli")]
    pub(crate) fn deal_by_deal(mut self) -> Self {
        self.is_deal_by_deal = true;
        self
    }

    /// Stops early if `cancel` is raised. Finished games are kept, and those under way dropped.
    pub fn cancel_on(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Prepares the entrants and plays every game.
    pub fn run(self) -> Result<Run, RunError> {
        self.run_observed(|_| {})
    }

    /// Like [`run`](Self::run), and tells `on_progress` how it goes.
    pub fn run_observed(
        self,
        mut on_progress: impl FnMut(Progress) + Send,
    ) -> Result<Run, RunError> {
        self.open()?.play(&mut on_progress)
    }
}
