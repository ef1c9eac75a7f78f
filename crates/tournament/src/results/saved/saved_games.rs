//! Which games a folder holds. A crash may leave any of its files ahead of the others, so a game
//! counts only if it is complete in every file that should have it. Nothing here writes.

use std::collections::HashMap;
use std::path::Path;

use arena2048_game::referee::Outcome;
use arena2048_game::sys::{shell_path, shell_program};

use super::byte_ranges::ByteRanges;
use super::game_file::{GameEntry, GameFile};
use crate::config::KeptReplays;
use crate::results::error::ReadError;
use crate::results::plan::{GameId, GameSet, RecordedPlan};

#[derive(Debug)]
pub(crate) struct SavedGames {
    /// The games that count.
    pub complete: GameSet,
    games: FileContents,
    replays: FileContents,
    moves: FileContents,
}

#[derive(Debug, Default)]
pub(crate) struct FileContents {
    /// The length of what comes before the first game. `None` if even that is missing.
    pub preamble: Option<u64>,
    /// How many there are, including those that repeat a game.
    pub entries: u64,
    ids: GameSet,
    forfeits: GameSet,
    /// The first entry of each game.
    first_entries: ByteRanges,
}

/// The entries of a file, divided in two.
#[derive(Default)]
pub(crate) struct Split {
    /// The first entry of each game that is wanted.
    pub kept: ByteRanges,
    pub rest: ByteRanges,
}

impl FileContents {
    /// How many entries repeat a game.
    pub fn repeats(&self) -> u64 {
        self.entries - self.ids.len()
    }

    /// Calls `on_first` with the first entry of each game.
    fn scan(
        file: GameFile,
        folder: &Path,
        recorded: &RecordedPlan,
        on_first: &mut dyn FnMut(&GameEntry),
    ) -> Result<Self, ReadError> {
        let mut contents = Self::default();
        let preamble = file.scan(folder, recorded, &mut |entry| {
            contents.entries += 1;
            if contents.ids.insert(entry.id) {
                on_first(&entry);
                if entry.outcome.and_then(Outcome::forfeited_by).is_some() {
                    contents.forfeits.insert(entry.id);
                }
                contents.first_entries.push(entry.span);
            }
        });
        contents.preamble = preamble.map_err(|error| with_remedy(error, file, recorded))?;
        Ok(contents)
    }
}

impl SavedGames {
    pub fn scan(folder: &Path, recorded: &RecordedPlan) -> Result<Self, ReadError> {
        if !recorded.run.record_moves {
            return Self::scan_without_moves(folder, recorded);
        }
        let mut turns = HashMap::new();
        let moves = FileContents::scan(GameFile::Moves, folder, recorded, &mut |entry| {
            turns.insert(entry.id, entry.moves);
        })?;
        let has_moves = |id, moves| turns.get(&id).copied().unwrap_or(0) == moves;
        let mut saved = Self::scan_games_and_replays(folder, recorded, &has_moves)?;
        saved.moves = moves;
        saved.check_not_removed(GameFile::Moves, folder, recorded)?;
        Ok(saved)
    }

    /// Ignores `moves.csv`.
    pub fn scan_without_moves(folder: &Path, recorded: &RecordedPlan) -> Result<Self, ReadError> {
        Self::scan_games_and_replays(folder, recorded, &|_, _| true)
    }

    fn scan_games_and_replays(
        folder: &Path,
        recorded: &RecordedPlan,
        has_moves: &dyn Fn(GameId, u64) -> bool,
    ) -> Result<Self, ReadError> {
        let kept = recorded.run.replays;
        let replays = match FileContents::scan(GameFile::Replays, folder, recorded, &mut |_| {}) {
            Err(_) if kept == KeptReplays::None => FileContents::default(),
            scanned => scanned?,
        };
        let mut complete = GameSet::default();
        let games = FileContents::scan(GameFile::Games, folder, recorded, &mut |row| {
            let needs_replay = row.outcome.is_some_and(|outcome| kept.covers(outcome));
            if (!needs_replay || replays.ids.contains(row.id)) && has_moves(row.id, row.moves) {
                complete.insert(row.id);
            }
        })?;
        let saved = Self {
            complete,
            games,
            replays,
            moves: FileContents::default(),
        };
        saved.check_not_removed(GameFile::Replays, folder, recorded)?;
        Ok(saved)
    }

    /// A crash never removes a file, so a user did, who would not want every game played again.
    fn check_not_removed(
        &self,
        file: GameFile,
        folder: &Path,
        recorded: &RecordedPlan,
    ) -> Result<(), ReadError> {
        let path = folder.join(file.name());
        let is_expected = GameFile::all_of(&recorded.run).any(|kept| kept == file);
        if is_expected && self.games.entries > 0 && !path.exists() {
            let error = ReadError::malformed(&path, "it is missing");
            return Err(with_remedy(error, file, recorded));
        }
        Ok(())
    }

    pub fn contents(&self, file: GameFile) -> &FileContents {
        match file {
            GameFile::Games => &self.games,
            GameFile::Replays => &self.replays,
            GameFile::Moves => &self.moves,
        }
    }

    /// The games that either side forfeited.
    pub fn forfeits(&self) -> GameSet {
        let mut forfeits = self.games.forfeits.clone();
        forfeits.add_all(&self.replays.forfeits);
        forfeits
    }

    /// Counts every game that has a replay. This is for a folder with no `games.csv`.
    pub fn trust_replays(&mut self) {
        self.complete = self.replays.ids.clone();
    }

    pub fn split(
        &self,
        file: GameFile,
        folder: &Path,
        recorded: &RecordedPlan,
        wanted: &GameSet,
    ) -> Result<Split, ReadError> {
        let (contents, mut split) = (self.contents(file), Split::default());
        if contents.repeats() == 0 && contents.ids.without(wanted).len() == 0 {
            split.kept = contents.first_entries.clone();
            return Ok(split);
        }
        let mut unseen = wanted.clone();
        file.scan(folder, recorded, &mut |entry| {
            if unseen.remove(entry.id) {
                split.kept.push(entry.span);
            } else {
                split.rest.push(entry.span);
            }
        })?;
        Ok(split)
    }
}

fn with_remedy(error: ReadError, file: GameFile, recorded: &RecordedPlan) -> ReadError {
    let ReadError::Malformed { path, what } = error else {
        return error;
    };
    let folder = shell_path(path.parent().unwrap_or(&path));
    let resume = format!("{} run {folder} --resume", shell_program());
    let remedy = match (file, recorded.run.replays) {
        (GameFile::Games, KeptReplays::All) => {
            format!("or move it away, and `{resume}` writes it again from the replays")
        }
        (GameFile::Games, _) => "or fix it".to_owned(),
        (GameFile::Replays, _) => format!("or resume without it: `{resume} --set replays=none`"),
        (GameFile::Moves, _) => {
            format!("or resume without it: `{resume} --set record_moves=false`")
        }
    };
    let what = format!(
        "{what}\nIt is not as the run left it, and nothing was changed. Put the original back, {remedy}."
    );
    ReadError::Malformed { path, what }
}
