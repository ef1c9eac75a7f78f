//! Before the first game: claiming the folder, and taking up what an earlier run left there.

use std::path::Path;

use arena2048_game::agent::Role;

use super::field::Field;
use super::in_order::InOrder;
use super::schedule::Schedule;
use super::supervisor::Supervisor;
use super::{Progress, Run, RunError, Tournament};
use crate::config::{Plan, RunFile, Shard};
use crate::results::{Destination, FolderError, GameSet, Past, RunFolder, RunWriter};

/// A tournament whose plan is final. Nothing has been prepared or written.
pub struct Opened {
    tournament: Tournament,
    folder: Option<RunFolder>,
    past: Option<Past>,
    run_file: RunFile,
}

impl Tournament {
    #[doc(hidden)]
    pub fn open(mut self) -> Result<Opened, RunError> {
        let claim = if self.resumption.is_some() {
            RunFolder::reclaim
        } else {
            RunFolder::claim
        };
        let folder = self
            .destination
            .as_ref()
            .map(|destination| claim(destination, &self.plan.name))
            .transpose()?;
        let past = match folder.as_ref().zip(self.resumption.as_ref()) {
            Some((folder, allowed)) if folder.holds_run() => {
                Some(Past::examine(folder, &mut self.plan, self.shard, allowed)?)
            }
            _ => None,
        };
        if self.shard.is_some() && self.plan.seed_is_drawn && past.is_none() {
            return Err(RunError::RandomShard);
        }
        let run_file = past
            .as_ref()
            .map(|past| past.run.clone())
            .unwrap_or_else(|| {
                let mut run_file = RunFile::of(&self.plan);
                run_file.shard = self.shard.unwrap_or(Shard::WHOLE);
                run_file
            });
        let warnings = [
            folder.as_ref().and_then(RunFolder::warning),
            run_file.machines_warning(),
            empty_shard_warning(&run_file),
        ];
        self.plan.warnings.extend(warnings.into_iter().flatten());
        Ok(Opened {
            tournament: self,
            folder,
            past,
            run_file,
        })
    }
}

impl Opened {
    pub fn plan(&self) -> &Plan {
        &self.tournament.plan
    }

    pub fn shard(&self) -> Shard {
        self.run_file.shard
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(RunFolder::path)
    }

    /// The games of all pairings in this share.
    pub fn planned(&self) -> u64 {
        let plan = self.plan();
        plan.total_games() / plan.games * self.run_file.shard.len(plan.games)
    }

    /// How many of them are saved, if a run is resumed.
    pub fn saved(&self) -> Option<u64> {
        self.past.as_ref().map(|past| past.saved.len())
    }

    pub fn play(self, on_progress: &mut (dyn FnMut(Progress) + Send)) -> Result<Run, RunError> {
        let Tournament {
            mut plan,
            destination,
            cancel,
            clock,
            is_deal_by_deal,
            ..
        } = self.tournament;
        let path = self.folder.as_ref().map(RunFolder::path);
        plan.venue.secrets.extend(path.map(Path::to_owned));
        // Other runs may yet be saved beside this one.
        if let Some(Destination::Numbered(parent)) = destination {
            plan.venue.secrets.push(parent);
        }
        let mut field = Field::prepare(&mut plan, clock, &cancel, on_progress)?;
        path.inspect(|folder| field.save_in(folder, &plan));

        let mut saved = GameSet::default();
        if let Some((past, folder)) = self.past.zip(self.folder.as_ref()) {
            if let Some(folder) = &past.repair(folder).map_err(late_failure)? {
                on_progress(Progress::SetAside {
                    games: past.rows_to_set_aside(),
                    folder,
                });
            }
            saved = past.saved;
        }
        let entrants = Role::BOTH.map(|role| plan.entrants(role).len());
        let schedule = Schedule::new(entrants, plan.games, self.run_file.shard, saved);
        let writer = self
            .folder
            .map(|folder| RunWriter::open(folder, self.run_file, &plan))
            .transpose()?;
        let mut supervisor = Supervisor::new(&plan, field, schedule, writer, on_progress)?;
        supervisor.in_order =
            is_deal_by_deal.then(|| InOrder::new(entrants[0] * entrants[1], cancel.clone()));
        supervisor.run(&cancel)
    }
}

/// Once the folder is ours, a write that fails is no fault of the input.
pub(super) fn late_failure(error: FolderError) -> RunError {
    match error {
        FolderError::Unusable(error) => RunError::Write(error),
        other => RunError::Folder(other),
    }
}

fn empty_shard_warning(run: &RunFile) -> Option<String> {
    let (shard, games) = (run.shard, run.games);
    (shard.len(games) == 0).then(|| format!("shard {shard} has nothing to play, since each pairing has only {games} games to share out"))
}
