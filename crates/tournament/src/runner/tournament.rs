//! Setting up a tournament, up to the claim on its folder.
#![warn(missing_docs)]

use std::path::PathBuf;

use arena2048_game::options::Cancel;
use arena2048_game::sys::Clock;

use super::error::RunError;
use super::opened::Opened;
use super::progress::Progress;
use super::run::Run;
use crate::config::{Plan, RunFile, Shard};
use crate::results::{Destination, ResumeOptions, ResumedRun, RunFolder};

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
    resume_options: Option<ResumeOptions>,
    shard: Option<Shard>,
    is_deal_by_deal: bool,
    batch_size: Option<u64>,
    cancel: Cancel,
    pub(super) clock: Clock,
}

impl Tournament {
    /// A tournament of `plan`.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            destination: None,
            resume_options: None,
            shard: None,
            is_deal_by_deal: false,
            batch_size: None,
            cancel: Cancel::new(),
            clock: Clock::System,
        }
    }

    /// Saves the results in `folder`, which is created if needed, and must not hold results already.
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
    /// the newest of this name [`save_under`](Self::save_under). If there is none, a new run
    /// starts. The plan may have more games and entrants than before, and keeps a seed that was
    /// drawn.
    pub fn resume(mut self) -> Self {
        self.resume_options.get_or_insert_default();
        self
    }

    /// Resumes, with the games of this entrant set aside and played again. An entrant whose
    /// fingerprint has changed needs that.
    #[doc(hidden)]
    pub fn redo(mut self, name: impl Into<String>) -> Self {
        self.resume_options
            .get_or_insert_default()
            .redo
            .push(name.into());
        self
    }

    /// Resumes, with the games set aside of an entrant that is no longer in the plan.
    #[doc(hidden)]
    pub fn drop_entrant(mut self, name: impl Into<String>) -> Self {
        self.resume_options
            .get_or_insert_default()
            .drop
            .push(name.into());
        self
    }

    /// Resumes, with every game that ended in a forfeit set aside and played again.
    #[doc(hidden)]
    pub fn redo_forfeits(mut self) -> Self {
        self.resume_options.get_or_insert_default().redo_forfeits = true;
        self
    }

    /// Plays only one share of every pairing, for `merge` to join.
    #[doc(hidden)]
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Saves and reports a new run's games a whole deal at a time, in order, until it is cancelled.
    #[doc(hidden)]
    pub fn deal_by_deal(mut self) -> Self {
        self.is_deal_by_deal = true;
        self
    }

    /// Hands each worker this many games of a pairing at a time. The pairings then do not advance
    /// together, and a bot is started fewer times.
    #[doc(hidden)]
    pub fn in_batches_of(mut self, games: u64) -> Self {
        self.batch_size = Some(games);
        self
    }

    /// Stops early if `cancel` is raised. Finished games are kept, and unfinished ones dropped.
    pub fn cancel_on(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Prepares the entrants and plays every game.
    pub fn run(self) -> Result<Run, RunError> {
        self.run_observed(|_| {})
    }

    /// Like [`run`](Self::run), and reports to `on_progress` along the way.
    pub fn run_observed(
        self,
        mut on_progress: impl FnMut(Progress) + Send,
    ) -> Result<Run, RunError> {
        self.open()?.play(&mut on_progress)
    }

    /// Claims the folder, and reads what an earlier run left there.
    #[doc(hidden)]
    pub fn open(mut self) -> Result<Opened, RunError> {
        let claim = if self.resume_options.is_some() {
            RunFolder::reclaim
        } else {
            RunFolder::claim
        };
        let folder = self
            .destination
            .as_ref()
            .map(|destination| claim(destination, &self.plan.name))
            .transpose()?;
        let resumed = match folder.as_ref().zip(self.resume_options.as_ref()) {
            Some((folder, allowed)) if folder.holds_run() => Some(ResumedRun::examine(
                folder,
                &mut self.plan,
                self.shard,
                allowed,
            )?),
            _ => None,
        };
        if self.shard.is_some() && self.plan.seed_is_drawn && resumed.is_none() {
            return Err(RunError::RandomShard);
        }
        let run_file = resumed
            .as_ref()
            .map(|resumed| resumed.run.clone())
            .unwrap_or_else(|| {
                let mut run_file = RunFile::of(&self.plan);
                run_file.shard = self.shard.unwrap_or(Shard::WHOLE);
                run_file
            });
        if resumed.is_none() {
            let changes = self.plan.repeat_warnings(&run_file);
            self.plan.warnings.extend(changes);
        }
        let warnings = [
            folder.as_ref().and_then(RunFolder::warning),
            run_file.machines_warning(),
            empty_shard_warning(&run_file),
        ];
        self.plan.warnings.extend(warnings.into_iter().flatten());
        Ok(Opened {
            plan: self.plan,
            destination: self.destination,
            is_deal_by_deal: self.is_deal_by_deal,
            batch_size: self.batch_size,
            cancel: self.cancel,
            clock: self.clock,
            folder,
            resumed,
            run_file,
        })
    }
}

fn empty_shard_warning(run: &RunFile) -> Option<String> {
    let (shard, games) = (run.shard, run.games);
    (shard.len(games) == 0).then(|| format!("shard {shard} has nothing to play, since each pairing has only {games} games to share out"))
}
