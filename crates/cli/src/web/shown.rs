//! Positions and rules as the page takes them.

use arena2048_game::rules::{Cell, Rules, Tile};
use serde::Serialize;

use crate::live::Frame;

/// A [`Frame`]. Cells go row by row.
#[derive(Serialize)]
pub(super) struct Shown {
    cells: Vec<u64>,
    placed: Vec<usize>,
    direction: Option<&'static str>,
    score: u64,
    moves: u64,
    target: u64,
    won: bool,
}

impl Shown {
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

/// What the page must know of the rules.
pub(super) fn describe(rules: &Rules) -> serde_json::Value {
    serde_json::json!({
        "text": rules.to_string(),
        "rows": rules.size().rows(),
        "columns": rules.size().columns(),
    })
}
