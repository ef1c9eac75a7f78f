//! Playing a [`Plan`]: every pairing, on several threads, whatever the agents do.

mod crew;
mod error;
mod field;
mod in_order;
mod opening;
mod progress;
mod run;
mod schedule;
mod seats;
mod supervisor;
#[cfg(test)]
mod tests;
mod umpire;
mod worker;

use std::path::PathBuf;

use arena2048_game::options::Cancel;
use arena2048_game::sys::Clock;
pub use crew::{STACK_BYTES, STUCK_AFTER};
pub use error::RunError;
pub use field::prepare_first;
pub use opening::Opened;
pub use progress::{Progress, Withdrawal};
pub use run::Run;

use crate::config::{Plan, Shard};
use crate::results::{Destination, Resumption};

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
    #[doc(hidden)]
    pub fn redo(mut self, name: impl Into<String>) -> Self {
        self.resumption
            .get_or_insert_default()
            .redo
            .push(name.into());
        self
    }

    /// Resumes, with the games set aside of an entrant that is no longer in the plan.
    #[doc(hidden)]
    pub fn drop_entrant(mut self, name: impl Into<String>) -> Self {
        self.resumption
            .get_or_insert_default()
            .drop
            .push(name.into());
        self
    }

    /// Plays only one share of every pairing, for `merge` to join.
    #[doc(hidden)]
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Saves and tells of a new run's games a whole deal at a time, in order, until it is cancelled.
    #[doc(hidden)]
    pub fn deal_by_deal(mut self) -> Self {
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
