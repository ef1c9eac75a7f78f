//! Checking a run's rows against its replays, and its replays against the rules and the seed.

use std::path::Path;

use super::error::load_run_file;
use super::games::{GAMES_FILE, SavedRow};
use super::lines::{Content, CsvLines};
use super::lock::FolderLock;
use super::replays::{REPLAYS_FILE, ReplayReader};
use super::roster::Roster;
use super::{FolderError, GameId, GameRow, GameSet, Missing, ReadError};

/// What [`verify`] went through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verified {
    matched: u64,
    unreplayed: u64,
    problems: u64,
    missing: Vec<Missing>,
}

impl Verified {
    /// The games whose replay holds and gives their row.
    pub fn matched(&self) -> u64 {
        self.matched
    }

    /// The games that the run kept no replay of, whose rows were checked only for their form.
    pub fn unreplayed(&self) -> u64 {
        self.unreplayed
    }

    /// How many problems were told of.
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
    let roster = Roster::new(load_run_file(folder)?);
    let path = folder.join(GAMES_FILE);
    let rows = CsvLines::open(&path, &GameRow::header())?;
    let mut audit = Audit {
        replays: ReplayReader::open(folder)?,
        roster: &roster,
        places: Vec::new(),
        seen: GameSet::default(),
        verified: Verified::default(),
        on_problem: &mut on_problem,
    };
    audit.list_replays()?;
    match rows {
        Some(rows) => audit.check_rows(rows)?,
        None => audit.problem(format!("{GAMES_FILE} is missing or has no header")),
    }
    Ok(audit.finish())
}

struct Audit<'a> {
    roster: &'a Roster,
    replays: Option<ReplayReader>,
    /// Where each game's record starts, in the order of the games. Rows may be in any other.
    places: Vec<(GameId, u64)>,
    /// The games that have a row.
    seen: GameSet,
    verified: Verified,
    on_problem: &'a mut dyn FnMut(&str),
}

impl Audit<'_> {
    fn problem(&mut self, what: String) {
        self.verified.problems += 1;
        (self.on_problem)(&what);
    }

    fn game_problem(&mut self, word: &str, id: GameId, what: &str) {
        self.problem(format!("{word}: {}: {what}", self.roster.describe(id)));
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
            match record.head.identify(self.roster) {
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

    fn check_rows(&mut self, mut rows: CsvLines) -> Result<(), ReadError> {
        while let Some(line) = rows.next_line()? {
            let number = line.number;
            let (word, row) = match line.content {
                Content::Fields(fields) => ("foreign", SavedRow::identify(fields, self.roster)),
                Content::Torn => (
                    "damaged",
                    Err("the row is torn: it has no line end, or zero bytes".to_owned()),
                ),
                Content::Malformed(what) => ("damaged", Err(what)),
            };
            match row {
                Err(what) => self.problem(format!("{word}: {GAMES_FILE}, line {number}: {what}")),
                Ok(row) if !self.seen.insert(row.id) => {
                    self.game_problem(
                        "doubled",
                        row.id,
                        &format!("it has another row, on line {number}"),
                    );
                }
                Ok(row) => self.check_row(&row, number)?,
            }
        }
        Ok(())
    }

    fn check_row(&mut self, row: &SavedRow, line: u64) -> Result<(), ReadError> {
        let (roster, id) = (self.roster, row.id);
        let place = self.places.binary_search_by_key(&id, |&(id, _)| id).ok();
        let record = match place.zip(self.replays.as_mut()) {
            Some((place, reader)) => reader.record_at(self.places[place].1)?,
            None => None,
        };
        let Some(record) = record else {
            match row.check(roster) {
                Err(what) => self.game_problem("edited", id, &format!("on line {line}, {what}")),
                Ok((outcome, _)) if roster.run.replays.covers(outcome) => {
                    self.game_problem("missing", id, "it has a row and no sound replay");
                }
                Ok(_) => self.verified.unreplayed += 1,
            }
            return Ok(());
        };

        let [player, computer] = roster.entrants(id.pairing());
        let differences = record
            .play(&roster.run, computer.picks_value, |_| {})
            .map(|record| {
                let (player, computer, rules) = (&player.name, &computer.name, &roster.rules_label);
                row.differences(&GameRow {
                    player,
                    computer,
                    rules,
                    record: &record,
                })
            });
        match differences {
            Ok(none) if none.is_empty() => self.verified.matched += 1,
            Ok(some) => self.game_problem(
                "edited",
                id,
                &format!("on line {line}, {}", some.join("; ")),
            ),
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
        self.verified.missing = Missing::all(self.roster, &self.seen).collect();
        self.verified
    }
}
