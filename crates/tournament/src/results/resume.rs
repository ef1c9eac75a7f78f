//! Taking up a run again: which of its games the plan at hand goes on from.

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;

use super::error::load_run_file;
use super::games::GAMES_FILE;
use super::moves::{self, MOVES_FILE};
use super::parts::Part;
use super::roster::Roster;
use super::survey::Survey;
use super::{FolderError, GameSet, Resumption, RunFolder, repair};
use crate::config::{KeptReplays, Plan, RunFile, Shard};

/// A folder's games so far, and the plan that goes on from them. Nothing has been written yet.
#[derive(Debug)]
pub struct Past {
    old: Roster,
    survey: Survey,
    /// By the old numbers of the entrants.
    wanted: GameSet,
    /// The same games by the numbers of the plan.
    pub saved: GameSet,
    pub run: RunFile,
}

impl Past {
    /// A `plan` whose seed was drawn takes the recorded one, as it does the shard if it has none.
    pub fn examine(
        folder: &RunFolder,
        plan: &mut Plan,
        shard: Option<Shard>,
        allowed: &Resumption,
    ) -> Result<Self, FolderError> {
        let folder = folder.path();
        let mut old = load_run_file(folder)?;
        if plan.seed_is_drawn {
            plan.set_seed(old.seed);
        }
        let mut new = RunFile::of(plan);
        new.shard = shard.unwrap_or(old.shard);
        let redone = allowed.check(&old, &new, folder)?;

        new.add_earlier_machines(&old);
        // What the run no longer keeps, its games no longer need.
        (old.replays, old.record_moves) = (new.replays, new.record_moves);
        let (old, new) = (Roster::new(old), Roster::new(new));
        let mut survey = Survey::take(folder, &old)?;
        if !folder.join(GAMES_FILE).exists() {
            survey.trust_replays();
        }
        let wanted = survey.saved.renumbered(|pairing| {
            let is_redone =
                |(role, name): &(Role, String)| old.entrants(pairing)[*role as usize].name == *name;
            old.renumber(pairing, &new)
                .filter(|_| !redone.iter().any(is_redone))
                .map(|_| pairing)
        });
        let saved = wanted.renumbered(|pairing| old.renumber(pairing, &new));
        Ok(Self {
            old,
            survey,
            wanted,
            saved,
            run: new.run,
        })
    }

    /// How many whole rows do not stay.
    pub fn rows_to_set_aside(&self) -> u64 {
        self.survey
            .census(Part::Rows)
            .pieces
            .saturating_sub(self.wanted.len())
    }

    /// Leaves only the saved games in the files, and returns where other rows were put.
    pub fn repair(&self, folder: &RunFolder) -> Result<Option<PathBuf>, FolderError> {
        let aside = repair::keep_only(&self.wanted, folder.path(), &self.old, &self.survey)?;
        if self.old.run.record_moves && self.survey.census(Part::Rows).pieces < self.wanted.len() {
            // The rows came from the replays, and nothing has checked the moves against them.
            moves::rebuild(folder.path(), &self.old)?;
        }
        Ok(aside)
    }
}

/// A `moves.csv` that was made from the replays would otherwise lack the later games.
pub(super) fn refresh_moves(folder: &Path, run: &RunFile) -> Result<(), FolderError> {
    if !run.record_moves && run.replays == KeptReplays::All && folder.join(MOVES_FILE).exists() {
        moves::rebuild(folder, &Roster::new(run.clone()))?;
    }
    Ok(())
}
