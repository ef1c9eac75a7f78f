//! What alpha-beta keeps in the table.

use super::PackedPlacement;
use crate::search::transposition::TranspositionTable;

/// What is known of a board on which tiles are due.
#[derive(Clone, Copy)]
pub(in crate::search) struct TableEntry {
    /// The slides that were looked at beyond the board.
    pub depth: u8,
    /// The tiles that were due on it.
    pub tiles: u8,
    /// The worst placement there.
    pub choice: PackedPlacement,
    /// Whether any line from the board was ended by the depth, for a later depth to know.
    pub reached_horizon: bool,
    /// The lower and the upper bound on its value.
    pub bounds: [f64; 2],
}

impl TableEntry {
    pub const WORDS: usize = 3;

    #[inline]
    pub fn get(table: &TranspositionTable, key: u64) -> Option<Self> {
        let (depth, [details, lower, upper]) = table.look_up(key);
        let [_, tiles, choice, reached_horizon, ..] = details.to_le_bytes();
        Some(Self {
            depth: depth.try_into().ok()?,
            tiles,
            choice: PackedPlacement::from_code(choice),
            reached_horizon: reached_horizon != 0,
            // Equal bounds would cancel in the table's check.
            bounds: [f64::from_bits(lower), f64::from_bits(upper.rotate_right(1))],
        })
    }

    #[inline]
    pub fn put(self, table: &TranspositionTable, key: u64) {
        let (choice, reached_horizon) = (self.choice.code(), self.reached_horizon.into());
        // The check's lowest byte is the grade, so the details are kept clear of it.
        let details = u64::from_le_bytes([0, self.tiles, choice, reached_horizon, 0, 0, 0, 0]);
        let [lower, upper] = self.bounds.map(f64::to_bits);
        table.put(key, self.depth, [details, lower, upper.rotate_left(1)]);
    }
}
