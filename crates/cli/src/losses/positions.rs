//! The CSVs of positions that `review --positions` saves.

use arena2048_game::rules::{Direction, Grid};
use arena2048_tournament::results::Replay;
use arena2048_tournament::stats::Stage;
use serde::Serialize;

use super::{Findings, KeyPosition};

/// Each field is a column.
#[derive(Serialize)]
struct KeyPositionRow {
    grid: String,
    good: String,
    played: &'static str,
    why: &'static str,
    game: u64,
    turn: u64,
    up: Option<f64>,
    down: Option<f64>,
    left: Option<f64>,
    right: Option<f64>,
}

#[derive(Serialize)]
struct EntryRow {
    grid: String,
    game: u64,
    turn: u64,
}

/// Where a game entered a stage.
pub(crate) struct StageEntry {
    game: u64,
    turn: u64,
    grid: Grid,
}

/// The bad moves, the costliest first, and then the other last chances. Also returns their number.
pub(crate) fn key_positions_csv(findings: &Findings) -> (String, usize) {
    let row = |position: &KeyPosition, why| {
        let [up, down, left, right] = Direction::ALL.map(|direction| position.chance(direction));
        let legal = position.grid.legal_moves();
        let good = position.good_moves().filter(|&it| legal.contains(it));
        KeyPositionRow {
            grid: position.grid.to_string(),
            good: Vec::from_iter(good.map(Direction::as_str)).join(" "),
            played: position.played.as_str(),
            why,
            game: position.game,
            turn: position.turn,
            up,
            down,
            left,
            right,
        }
    };
    let mistakes = findings.mistakes().into_iter().map(|it| row(it, "mistake"));
    let last_chances = findings.games.iter().flat_map(|game| &game.last_chance);
    let others = last_chances
        .filter(|it| !it.is_mistake())
        .map(|it| row(it, "last_chance"));
    to_csv(mistakes.chain(others).collect())
}

/// The first position of a game that is in `stage`, if it has one.
pub(crate) fn stage_entry(replay: &Replay, stage: Stage) -> Option<StageEntry> {
    let (game, _) = replay
        .moves()
        .find(|(game, _)| Stage::of(&game.grid()) == stage)?;
    Some(StageEntry {
        game: game.deal().game(),
        turn: game.moves() + 1,
        grid: game.grid(),
    })
}

/// Also returns their number.
pub(crate) fn stage_entries_csv(mut entries: Vec<StageEntry>) -> (String, usize) {
    entries.sort_by_key(|entry| entry.game);
    let row = |StageEntry { game, turn, grid }| EntryRow {
        grid: grid.to_string(),
        game,
        turn,
    };
    to_csv(entries.into_iter().map(row).collect())
}

fn to_csv(rows: Vec<impl Serialize>) -> (String, usize) {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in &rows {
        writer
            .serialize(row)
            .expect("every row has the same columns");
    }
    let bytes = writer.into_inner().expect("it writes to memory");
    (String::from_utf8_lossy(&bytes).into_owned(), rows.len())
}
