//! Games that a merge was given twice, with different scores.

use std::path::Path;

use crate::results::error::ReadError;
use crate::results::plan::{GameId, GameSet, RecordedPlan};
use crate::results::saved::GameFile;

/// Compares the games that a merge left out with those that it kept.
pub(super) struct Conflicts<'a> {
    whole: &'a RecordedPlan,
    /// In order of id.
    kept_scores: Vec<(GameId, Option<u64>)>,
    found: GameSet,
    first: Option<GameId>,
}

impl<'a> Conflicts<'a> {
    /// Reads the scores that the merged folder `out` has for the `repeated` games.
    pub fn among(
        repeated: &GameSet,
        out: &Path,
        whole: &'a RecordedPlan,
    ) -> Result<Self, ReadError> {
        let mut kept_scores = Vec::with_capacity(repeated.len() as usize);
        GameFile::Games.scan(out, whole, &mut |row| {
            kept_scores.extend(repeated.contains(row.id).then_some((row.id, row.score)));
        })?;
        kept_scores.sort_unstable();
        Ok(Self {
            whole,
            kept_scores,
            found: GameSet::default(),
            first: None,
        })
    }

    pub fn look_in(&mut self, folder: &Path, recorded: &RecordedPlan) -> Result<(), ReadError> {
        GameFile::Games.scan(folder, recorded, &mut |row| {
            let Some(pairing) = recorded.renumber(row.id.pairing(), self.whole) else {
                return;
            };
            let id = GameId::new(pairing, row.id.game());
            let kept = self.kept_scores.binary_search_by_key(&id, |&(id, _)| id);
            if kept.is_ok_and(|index| self.kept_scores[index].1 != row.score) {
                self.found.insert(id);
                self.first.get_or_insert(id);
            }
        })?;
        Ok(())
    }

    pub fn warning(&self) -> Option<String> {
        Some(format!(
            "of the games given twice, {} had two different scores, such as {}; the first was kept",
            self.found.len(),
            self.whole.describe(self.first?)
        ))
    }
}
