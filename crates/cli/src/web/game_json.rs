//! The parts of a game as the page gets them, in live games and replays alike. `page/api.js` has
//! the same types.

use arena2048_game::referee::Outcome;
use arena2048_game::rules::{Cell, Rules, Tile};
use serde::Serialize;

use crate::live::Frame;

#[derive(Serialize)]
pub(super) struct FrameJson {
    /// Row by row; 0 is empty.
    cells: Vec<u64>,
    /// The new tiles, as indices into `cells`.
    placed: Vec<usize>,
    direction: Option<&'static str>,
    score: u64,
    moves: u64,
    target: u64,
    won: bool,
}

impl FrameJson {
    pub fn new(frame: Frame, rules: &Rules) -> Self {
        let value = |cell| frame.grid.get(cell).map_or(0, Tile::value);
        let index = |cell: Cell| cell.row() * rules.size().columns() + cell.column();
        Self {
            cells: rules.size().cells().map(value).collect(),
            placed: frame.placed.map(index).collect(),
            direction: frame.direction.map(|direction| direction.as_str()),
            score: frame.score,
            moves: frame.moves,
            target: frame.target(rules),
            won: frame.is_won(rules),
        }
    }
}

#[derive(Serialize)]
pub(super) struct RulesJson {
    text: String,
    rows: usize,
    columns: usize,
}

impl RulesJson {
    pub fn new(rules: &Rules) -> Self {
        Self {
            text: rules.to_string(),
            rows: rules.size().rows(),
            columns: rules.size().columns(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct EndJson {
    outcome: &'static str,
    reason: String,
}

impl EndJson {
    pub fn new(outcome: Option<Outcome>, reason: String) -> Self {
        let outcome = outcome.map_or("abandoned", Outcome::as_str);
        Self { outcome, reason }
    }
}
