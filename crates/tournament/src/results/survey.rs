//! Which games a folder holds. A crash may leave any of its files ahead of the others, so a game
//! counts only if it is whole in every file that should have it.

use std::collections::HashMap;
use std::path::Path;

use super::parts::{Part, Piece};
use super::roster::Roster;
use super::spans::Spans;
use super::{GameId, GameSet, ReadError};
use crate::config::KeptReplays;

/// Taking one writes nothing.
#[derive(Debug)]
pub(super) struct Survey {
    pub saved: GameSet,
    /// By [`Part`].
    censuses: [Census; 3],
}

/// What one file holds.
#[derive(Debug, Default)]
pub(super) struct Census {
    /// The length of what comes before the first game. `None` if the file has not even that.
    pub preamble: Option<u64>,
    /// Doubles too.
    pub pieces: u64,
    games: GameSet,
    /// The first piece of each game.
    firsts: Spans,
}

impl Census {
    /// The pieces that repeat a game.
    pub fn doubles(&self) -> u64 {
        self.pieces - self.games.len()
    }

    /// Shows `on_first` the first piece of each game.
    fn take(
        part: Part,
        folder: &Path,
        roster: &Roster,
        mut on_first: impl FnMut(&Piece),
    ) -> Result<Self, ReadError> {
        let mut census = Self::default();
        let preamble = part.scan(folder, roster, |piece| {
            census.pieces += 1;
            if census.games.insert(piece.id) {
                on_first(&piece);
                census.firsts.push(piece.span);
            }
        });
        census.preamble = preamble.map_err(|error| with_remedy(error, part, roster))?;
        Ok(census)
    }
}

impl Survey {
    pub fn take(folder: &Path, roster: &Roster) -> Result<Self, ReadError> {
        if !roster.run.record_moves {
            return Self::less_moves(folder, roster);
        }
        let mut turns = HashMap::new();
        let moves = Census::take(Part::Moves, folder, roster, |piece| {
            _ = turns.insert(piece.id, piece.moves)
        })?;
        let mut survey = Self::of_rows(folder, roster, |id, moves| {
            turns.get(&id).copied().unwrap_or(0) == moves
        })?;
        survey.censuses[Part::Moves as usize] = moves;
        survey.check_not_removed(Part::Moves, folder, roster)?;
        Ok(survey)
    }

    /// Takes no notice of `moves.csv`.
    pub fn less_moves(folder: &Path, roster: &Roster) -> Result<Self, ReadError> {
        Self::of_rows(folder, roster, |_, _| true)
    }

    fn of_rows(
        folder: &Path,
        roster: &Roster,
        has_moves: impl Fn(GameId, u64) -> bool,
    ) -> Result<Self, ReadError> {
        let replays = match Census::take(Part::Replays, folder, roster, |_| {}) {
            Err(_) if roster.run.replays == KeptReplays::None => Census::default(),
            taken => taken?,
        };
        let mut saved = GameSet::default();
        let rows = Census::take(Part::Rows, folder, roster, |row| {
            let needs_replay = row
                .outcome
                .is_some_and(|outcome| roster.run.replays.covers(outcome));
            if (!needs_replay || replays.games.contains(row.id)) && has_moves(row.id, row.moves) {
                saved.insert(row.id);
            }
        })?;
        let survey = Self {
            saved,
            censuses: [rows, replays, Census::default()],
        };
        survey.check_not_removed(Part::Replays, folder, roster)?;
        Ok(survey)
    }

    /// No crash removes a file. Whoever did so does not mean every game to be played again.
    fn check_not_removed(
        &self,
        part: Part,
        folder: &Path,
        roster: &Roster,
    ) -> Result<(), ReadError> {
        let path = folder.join(part.file());
        if path.exists()
            || self.census(Part::Rows).pieces == 0
            || !Part::all_of(&roster.run).any(|kept| kept == part)
        {
            return Ok(());
        }
        Err(with_remedy(
            ReadError::malformed(&path, "it is missing"),
            part,
            roster,
        ))
    }

    pub fn census(&self, part: Part) -> &Census {
        &self.censuses[part as usize]
    }

    /// With no `games.csv` at all, the replays stand for it.
    pub fn trust_replays(&mut self) {
        self.saved = self.census(Part::Replays).games.clone();
    }

    /// Parts a file into the first piece of each of the `wanted` games, and every other piece.
    pub fn sort(
        &self,
        part: Part,
        folder: &Path,
        roster: &Roster,
        wanted: &GameSet,
    ) -> Result<[Spans; 2], ReadError> {
        let census = self.census(part);
        if census.doubles() == 0 && census.games.without(wanted).len() == 0 {
            return Ok([census.firsts.clone(), Spans::default()]);
        }
        let (mut unseen, mut sorted) = (wanted.clone(), [Spans::default(), Spans::default()]);
        part.scan(folder, roster, |piece| {
            sorted[usize::from(!unseen.remove(piece.id))].push(piece.span)
        })?;
        Ok(sorted)
    }
}

fn with_remedy(error: ReadError, part: Part, roster: &Roster) -> ReadError {
    let ReadError::Malformed { path, what } = error else {
        return error;
    };
    let remedy = match (part, roster.run.replays) {
        (Part::Rows, KeptReplays::All) => {
            "or move it away, and `run --resume` writes it again from the replays"
        }
        (Part::Rows, _) => "or mend it",
        (Part::Replays, _) => "or go on without it: `run --resume --set replays=none`",
        (Part::Moves, _) => "or go on without it: `run --resume --set record_moves=false`",
    };
    let what = format!(
        "{what}\nIt is not as the run left it, and nothing was changed. Put the original back, {remedy}."
    );
    ReadError::Malformed { path, what }
}
