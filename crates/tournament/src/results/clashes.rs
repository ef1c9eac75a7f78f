//! Games that a merge was given twice, with two results.

use std::path::Path;

use super::parts::Part;
use super::roster::Roster;
use super::{GameId, GameSet, ReadError};

/// Holds the games that were left out of a merge against those that were kept.
pub(super) struct Clashes<'a> {
    whole: &'a Roster,
    /// In order of id.
    kept_scores: Vec<(GameId, Option<u64>)>,
    found: GameSet,
    first: Option<GameId>,
}

impl<'a> Clashes<'a> {
    /// Among the `repeated` games of the merged folder `out`.
    pub fn among(repeated: &GameSet, out: &Path, whole: &'a Roster) -> Result<Self, ReadError> {
        let mut kept_scores = Vec::with_capacity(repeated.len() as usize);
        Part::Rows.scan(out, whole, |row| {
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

    pub fn look_in(&mut self, folder: &Path, roster: &Roster) -> Result<(), ReadError> {
        Part::Rows.scan(folder, roster, |row| {
            let Some(pairing) = roster.renumber(row.id.pairing(), self.whole) else {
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
