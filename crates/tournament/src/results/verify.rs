//! Checking a run's rows against its replays, and its replays against the rules and the seed.
#![warn(missing_docs)]

use std::path::Path;

use super::error::{FolderError, ReadError};
use super::file_names::{GAMES_FILE, REPLAYS_FILE};
use super::folder::FolderLock;
use super::plan::{GameId, GameSet, Missing, RecordedPlan};
use super::replays::ReplayReader;
use super::rows::{Layout, games};
use super::saved::GameFile;
use crate::csv_input::{CsvRow, LineContent, StrictCsv};

/// What [`verify`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verified {
    matched: u64,
    unreplayed: u64,
    problems: u64,
    missing: Vec<Missing>,
}

impl Verified {
    /// The games whose replay is valid and matches their row.
    pub fn matched(&self) -> u64 {
        self.matched
    }

    /// The games that the run kept no replay of, whose rows were checked only for their form.
    pub fn unreplayed(&self) -> u64 {
        self.unreplayed
    }

    /// How many problems were reported.
    pub fn problems(&self) -> u64 {
        self.problems
    }

    /// The games of the plan that have neither a row nor a replay.
    pub fn missing(&self) -> &[Missing] {
        &self.missing
    }
}

/// Plays back every replay in a run's folder, and compares it with its row in `games.csv`.
/// `on_problem` gets a line for each game that was edited, is doubled, or is in one file alone.
pub fn verify(
    folder: impl AsRef<Path>,
    mut on_problem: impl FnMut(&str),
) -> Result<Verified, FolderError> {
    let folder = folder.as_ref();
    let _lock = FolderLock::for_reading(folder)?;
    let recorded = RecordedPlan::load(folder)?;
    let path = folder.join(GAMES_FILE);
    let rows = GameFile::Games.open_csv(folder)?;
    let mut verifier = Verifier {
        replays: ReplayReader::open(folder)?,
        recorded: &recorded,
        places: Vec::new(),
        seen: GameSet::default(),
        verified: Verified::default(),
        on_problem: &mut on_problem,
    };
    verifier.list_replays()?;
    match rows {
        Some((rows, layout)) => verifier.check_rows(rows, &layout, &path)?,
        None => verifier.problem(format!("{GAMES_FILE} is missing or has no header")),
    }
    Ok(verifier.finish())
}

struct Verifier<'a> {
    recorded: &'a RecordedPlan,
    replays: Option<ReplayReader>,
    /// Where each game's record starts, sorted by game, since the rows may come in any order.
    places: Vec<(GameId, u64)>,
    /// The games that have a row.
    seen: GameSet,
    verified: Verified,
    on_problem: &'a mut dyn FnMut(&str),
}

impl Verifier<'_> {
    fn problem(&mut self, what: String) {
        self.verified.problems += 1;
        (self.on_problem)(&what);
    }

    fn game_problem(&mut self, word: &str, id: GameId, what: &str) {
        self.problem(format!("{word}: {}: {what}", self.recorded.describe(id)));
    }

    fn list_replays(&mut self) -> Result<(), ReadError> {
        let Some(mut reader) = self.replays.take() else {
            return Ok(());
        };
        let mut listed = GameSet::default();
        loop {
            let (expected, length) = (reader.next, reader.length);
            let found = reader.next_record()?;
            let start = found.map_or(length, |(start, _)| start);
            if start > expected {
                self.problem(format!(
                    "damaged: {REPLAYS_FILE}, bytes {expected} to {}",
                    start - 1
                ));
            }
            let Some((_, record)) = found else { break };
            match record.header.identify(self.recorded) {
                Some(id) if listed.insert(id) => self.places.push((id, start)),
                Some(id) => self.game_problem("doubled", id, "it has another replay"),
                None => self.problem(format!(
                    "foreign: {REPLAYS_FILE}, byte {start}: a game that is not in the plan"
                )),
            }
        }
        self.places.sort_unstable();
        self.replays = Some(reader);
        Ok(())
    }

    fn check_rows(
        &mut self,
        mut rows: StrictCsv,
        layout: &Layout,
        path: &Path,
    ) -> Result<(), ReadError> {
        while let Some(line) = rows.next_line().map_err(ReadError::io(path))? {
            let number = line.number;
            let (word, what) = match line.content {
                LineContent::Row(row) => match games::identify(row, self.recorded) {
                    Ok(id) => {
                        self.check_row(id, row, layout)?;
                        continue;
                    }
                    Err(error) => ("foreign", error.to_string()),
                },
                LineContent::Torn => {
                    let what = "the row is torn: it has no line end, or it has zero bytes in it";
                    ("damaged", what.to_owned())
                }
                LineContent::Malformed(fault) => ("damaged", fault.to_string()),
            };
            self.problem(format!("{word}: {GAMES_FILE}, line {number}: {what}"));
        }
        Ok(())
    }

    fn check_row(&mut self, id: GameId, row: CsvRow, layout: &Layout) -> Result<(), ReadError> {
        let (recorded, line) = (self.recorded, row.line);
        if !self.seen.insert(id) {
            let what = format!("it has another row, on line {line}");
            self.game_problem("doubled", id, &what);
            return Ok(());
        }
        let place = self.places.binary_search_by_key(&id, |&(id, _)| id).ok();
        let record = match place.zip(self.replays.as_mut()) {
            Some((place, reader)) => reader.record_at(self.places[place].1)?,
            None => None,
        };
        let Some(record) = record else {
            match layout
                .numbers
                .read(row)
                .and_then(|_| games::check(row, recorded))
            {
                Err(what) => self.game_problem("edited", id, &format!("on line {line}, {what}")),
                Ok(row) if recorded.run.replays.covers(row.outcome) => {
                    self.game_problem("missing", id, "it has a row and no intact replay");
                }
                Ok(_) => self.verified.unreplayed += 1,
            }
            return Ok(());
        };

        let picks_value = recorded.entrants(id.pairing()).computer.picks_value;
        let played = record.play(&recorded.run, picks_value, |_| {});
        let compare = |(record, numbers)| {
            games::differences(recorded.named(id, &record), &numbers, row, layout)
        };
        match played.map(compare) {
            Ok(none) if none.is_empty() => self.verified.matched += 1,
            Ok(some) => {
                let what = format!("on line {line}, {}", some.join("; "));
                self.game_problem("edited", id, &what);
            }
            Err(what) => self.game_problem("edited", id, &format!("in its replay, {what}")),
        }
        Ok(())
    }

    fn finish(mut self) -> Verified {
        for (id, _) in std::mem::take(&mut self.places) {
            if self.seen.insert(id) {
                self.game_problem("missing", id, "it has a replay and no row");
            }
        }
        self.verified.missing = Missing::all(self.recorded, &self.seen).collect();
        self.verified
    }
}
