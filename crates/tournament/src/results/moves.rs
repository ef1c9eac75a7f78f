//! `moves.csv`: a row for each turn.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use arena2048_game::rules::{Direction, Grid};
use arena2048_game::sys;

use super::columns::{CsvWriter, append_row};
use super::error::{at, load_run_file};
use super::lines::Fields;
use super::lock::FolderLock;
use super::roster::Roster;
use super::survey::Survey;
use super::{Column, Field, FolderError, GameId, ReadError, Replay, Step, replays};
use crate::config::KeptReplays;

pub(super) const MOVES_FILE: &str = "moves.csv";

/// Writes `moves.csv` in a run's folder from its replays, and returns how many games it holds.
/// No file is replaced that holds games with no replay.
pub fn write_moves(folder: impl AsRef<Path>) -> Result<u64, FolderError> {
    let folder = folder.as_ref();
    let roster = Roster::new(load_run_file(folder)?);
    let _lock = FolderLock::for_writing(folder)?;
    let (kept, path) = (roster.run.replays, folder.join(MOVES_FILE));
    let why_not = match kept {
        KeptReplays::None => "",
        KeptReplays::Faults if roster.run.record_moves && path.exists() => {
            ", and its moves.csv holds more than those"
        }
        _ => return rebuild(folder, &roster),
    };
    let folder = folder.display();
    Err(ReadError::NotFound(format!(
        "{folder} was run with replays = \"{kept}\"{why_not}"
    ))
    .into())
}

/// Writes the moves of the games that have both a row and a replay.
pub(super) fn rebuild(folder: &Path, roster: &Roster) -> Result<u64, FolderError> {
    let mut unwritten = Survey::less_moves(folder, roster)?.saved;
    let (path, mut games) = (folder.join(MOVES_FILE), 0);
    let mut draft = sys::Draft::of(&path).map_err(at(&path))?;
    let mut csv = CsvWriter::new(draft.file(), MoveRow::header()).map_err(at(&path))?;
    replays::for_each(folder, roster, |id, replay| {
        if unwritten.remove(id) {
            games += 1;
            let replay = replay()?;
            csv.add(|text| append(&replay, text)).map_err(at(&path))?;
        }
        Ok(())
    })?;
    csv.flush().map_err(at(&path))?;
    drop(csv);
    draft.commit().map_err(at(&path))?;
    Ok(games)
}

pub(super) fn append(replay: &Replay, text: &mut Vec<u8>) {
    let steps = replay.steps();
    for (index, (step, before)) in steps.iter().zip(replay.positions()).enumerate() {
        if let Step::Slide {
            direction,
            points,
            time,
        } = *step
        {
            let row = MoveRow {
                replay,
                number: before.moves() + 1,
                grid: before.grid(),
                direction,
                points,
                placed: Placed(&steps[index + 1..]),
                time,
            };
            append_row(text, MoveRow::COLUMNS.iter().map(|(_, field)| field(&row)));
        }
    }
}

pub(super) struct MoveRow<'a> {
    replay: &'a Replay,
    number: u64,
    /// Before the move.
    grid: Grid,
    direction: Direction,
    points: u64,
    placed: Placed<'a>,
    time: Duration,
}

impl MoveRow<'_> {
    const COLUMNS: [Column<Self>; 9] = [
        ("player", |row| Field::Text(row.replay.player())),
        ("computer", |row| Field::Text(row.replay.computer())),
        ("game", |row| {
            Field::Count(row.replay.record().deal().game())
        }),
        ("turn", |row| Field::Count(row.number)),
        ("grid", |row| Field::Shown(&row.grid)),
        ("direction", |row| Field::Shown(&row.direction)),
        ("points", |row| Field::Count(row.points)),
        ("placed", |row| Field::Shown(&row.placed)),
        ("turn_ms", |row| Field::Time(row.time)),
    ];

    pub fn header() -> [&'static str; 9] {
        Self::COLUMNS.map(|(name, _)| name)
    }

    /// The game and the turn of a row that was read.
    pub fn identify(fields: Fields, roster: &Roster) -> Result<(GameId, u64), String> {
        let id = roster.identify([&fields[0], &fields[1]], &fields[2])?;
        let turn = fields[3]
            .parse()
            .map_err(|_| format!("expected a whole number for `turn`, found {:?}", &fields[3]))?;
        Ok((id, turn))
    }
}

/// Writes the tiles that come before the next slide: `r0c3=2 r1c1=4`.
struct Placed<'a>(&'a [Step]);

impl fmt::Display for Placed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.0.iter().enumerate() {
            let Step::Place { cell, tile } = step else {
                break;
            };
            let space = if index == 0 { "" } else { " " };
            write!(f, "{space}{cell}={tile}")?;
        }
        Ok(())
    }
}
