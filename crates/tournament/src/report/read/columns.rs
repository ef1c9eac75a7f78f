//! The columns of a games CSV, and what its first rows tell of them.

use std::cell::Cell;

use super::number::{Decimal, Mark, Poll, Quantity};
use super::sheet::Sheet;
use crate::csv_input::decode;
use crate::report::ReportError;

/// Where each column that we use is.
pub(super) struct Columns {
    pub player: usize,
    pub score: usize,
    pub computer: Option<usize>,
    pub rules: Option<usize>,
    pub seed: Option<usize>,
    pub game: Option<usize>,
    pub max_tile: Option<usize>,
    pub moves: Option<usize>,
    pub won: Option<usize>,
    pub outcome: Option<usize>,
    pub player_ms: Option<usize>,
    pub max_turn_ms: Option<usize>,
    pub short_turns: Option<usize>,
    pub final_grid: Option<usize>,
    pub detail: Option<usize>,
    /// The cells that a row must have. A spreadsheet may leave off empty ones after these.
    pub needed: usize,
}

impl Columns {
    pub fn find(sheet: &Sheet) -> Result<Self, ReportError> {
        let needed = Cell::new(0);
        let find = |key| -> Result<_, ReportError> {
            let column = sheet.column(key)?;
            needed.set(needed.get().max(column.map_or(0, |index| index + 1)));
            Ok(column)
        };
        Ok(Self {
            player: find("player")?.expect("the header was found by it"),
            score: find("score")?.expect("the header was found by it"),
            computer: find("computer")?,
            rules: find("rules")?,
            seed: find("seed")?,
            game: find("game")?,
            max_tile: find("max_tile")?,
            moves: find("moves")?,
            won: find("won")?,
            outcome: find("outcome")?,
            player_ms: find("player_ms")?,
            max_turn_ms: find("max_turn_ms")?,
            short_turns: find("short_turns")?,
            final_grid: find("final_grid")?,
            detail: sheet.column("detail")?,
            needed: needed.get(),
        })
    }

    /// Learns from the first rows how the file writes decimals.
    pub fn mark(&self, sheet: &Sheet) -> Option<Mark> {
        let counts = [
            self.seed,
            self.seed.and(self.game),
            self.max_tile,
            self.moves,
        ];
        let times = [
            self.player_ms,
            self.max_turn_ms,
            sheet.column("computer_ms").ok().flatten(),
        ];
        let mut numeric = vec![(self.score, Quantity::Score)];
        numeric.extend(counts.into_iter().flatten().map(|at| (at, Quantity::Count)));
        numeric.extend(times.into_iter().flatten().map(|at| (at, Quantity::Time)));

        let (mut poll, mut rows) = (Poll::new(sheet.delimiter), sheet.preview());
        while let Ok(true) = rows.advance() {
            for &(column, quantity) in &numeric {
                let cell = rows.cell(column);
                if cell.iter().any(|byte| b".,".contains(byte)) {
                    poll.add(&decode(&cell), quantity);
                }
            }
        }
        poll.verdict()
    }

    /// Sorting a sheet can carry its header down among the games.
    pub fn refuse_games_above_header(&self, sheet: &Sheet) -> Result<(), ReportError> {
        let mut rows = sheet.above_header();
        while let Ok(true) = rows.advance() {
            let score = rows.cell(self.score);
            let is_number = |mark| Decimal::parse(&decode(&score), mark).is_some();
            if rows.len() >= self.needed
                && Mark::BOTH.into_iter().any(is_number)
                && !rows.cell(self.player).is_empty()
                && !rows.cell(self.player).ends_with(b":")
            {
                let header = sheet.records.line;
                let problem = format!("this looks like a game, but the header is on line {header}");
                return Err(sheet.error_on(rows.line, self.score, problem));
            }
        }
        Ok(())
    }
}
