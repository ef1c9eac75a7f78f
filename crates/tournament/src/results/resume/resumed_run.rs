//! Which of a folder's games a resumed run keeps.

use std::path::PathBuf;

use arena2048_game::agent::Role;

use super::options::ResumeOptions;
use super::repair;
use crate::config::{Plan, RunFile, Shard};
use crate::results::error::FolderError;
use crate::results::file_names::GAMES_FILE;
use crate::results::folder::RunFolder;
use crate::results::plan::{GameSet, RecordedPlan, load_run_file};
use crate::results::saved::{GameFile, SavedGames};
use crate::results::writing::rebuild_moves;

/// A folder's games so far, and the plan that continues them. Only `repair` writes anything.
#[derive(Debug)]
pub(crate) struct ResumedRun {
    old: RecordedPlan,
    found: SavedGames,
    /// The games to keep, by the numbers that the entrants have in the old plan.
    wanted: GameSet,
    /// The same games, by the numbers in the new plan.
    pub saved: GameSet,
    pub run: RunFile,
}

impl ResumedRun {
    /// If the seed of `plan` was drawn at random, it is replaced by the recorded one. A `shard` of
    /// `None` also means the recorded one.
    pub fn examine(
        folder: &RunFolder,
        plan: &mut Plan,
        shard: Option<Shard>,
        allowed: &ResumeOptions,
    ) -> Result<Self, FolderError> {
        let folder = folder.path();
        let mut old = load_run_file(folder)?.with_file_lists(folder);
        if plan.seed_is_drawn {
            plan.set_seed(old.seed);
        }
        let mut new = RunFile::of(plan);
        new.shard = shard.unwrap_or(old.shard);
        let fresh = new.entrants.clone();
        new.recognise_entrants_of(&old, folder, plan);
        let redone = allowed.check(&old, &new, folder)?;
        for (role, name) in &redone {
            let pairs = new.entrants[*role].iter_mut().zip(&fresh[*role]);
            for (entrant, fresh) in pairs.filter(|(entrant, _)| entrant.name == *name) {
                entrant.clone_from(fresh);
            }
        }

        new.add_earlier_machines(&old);
        // If the run stops keeping replays or moves, its earlier games count without them.
        (old.replays, old.record_moves) = (new.replays, new.record_moves);
        let (old, new) = (RecordedPlan::new(old), RecordedPlan::new(new));
        let mut found = SavedGames::scan(folder, &old)?;
        if !folder.join(GAMES_FILE).exists() {
            found.trust_replays();
        }
        let mut standing = found.complete.clone();
        if allowed.redo_forfeits {
            standing = standing.without(&found.forfeits());
        }
        let wanted = standing.renumbered(|pairing| {
            let is_redone =
                |(role, name): &(Role, String)| old.entrants(pairing)[*role].name == *name;
            old.renumber(pairing, &new)
                .filter(|_| !redone.iter().any(is_redone))
                .map(|_| pairing)
        });
        let saved = wanted.renumbered(|pairing| old.renumber(pairing, &new));
        Ok(Self {
            old,
            found,
            wanted,
            saved,
            run: new.run,
        })
    }

    /// How many intact rows `repair` takes out of `games.csv`.
    pub fn rows_to_set_aside(&self) -> u64 {
        self.found
            .contents(GameFile::Games)
            .entries
            .saturating_sub(self.wanted.len())
    }

    /// Leaves only the saved games in the files, and returns where other rows were put.
    pub fn repair(&self, folder: &RunFolder) -> Result<Option<PathBuf>, FolderError> {
        let aside = repair::keep_only(&self.wanted, folder.path(), &self.old, &self.found)?;
        if self.old.run.record_moves
            && self.found.contents(GameFile::Games).entries < self.wanted.len()
        {
            // The rows came from the replays, and nothing has checked the moves against them.
            rebuild_moves(folder.path(), &self.old)?;
        }
        Ok(aside)
    }
}
