//! `games.csv`: a row for each game.

use std::borrow::Cow;
use std::fmt::Write as _;

use arena2048_game::referee::Outcome;
use arena2048_game::rules::Size;
use csv::StringRecord;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::cells::{Millis, TextCell};
use super::csv_output::{self, RowWriter};
use super::error::RowError;
use crate::csv_input::CsvRow;
use crate::results::named_game::NamedGame;
use crate::results::plan::{GameId, RecordedPlan};

/// Each field is a column. A new one changes the format of a run: see CONTRIBUTING.md.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameRow<'a> {
    #[serde(borrow)]
    player: TextCell<'a>,
    computer: TextCell<'a>,
    seed: u64,
    game: u64,
    score: u64,
    max_tile: u64,
    moves: u64,
    #[serde(deserialize_with = "read_won")]
    won: bool,
    outcome: &'a str,
    player_ms: Millis,
    max_turn_ms: Millis,
    computer_ms: Millis,
    short_turns: u64,
    rules: TextCell<'a>,
    #[serde(borrow)]
    final_grid: Cow<'a, str>,
    detail: TextCell<'a>,
}

/// What resuming and merging need to know of a valid row.
pub(crate) struct CheckedRow {
    pub id: GameId,
    pub score: u64,
    pub moves: u64,
    pub outcome: Outcome,
}

impl<'a> GameRow<'a> {
    pub fn new(game: NamedGame<'a>) -> Self {
        let record = game.record;
        let mut final_grid = String::with_capacity(64);
        let _ = write!(final_grid, "{}", record.final_grid());
        Self {
            player: TextCell::new(game.player),
            computer: TextCell::new(game.computer),
            seed: record.deal().seed(),
            game: record.deal().game(),
            score: record.score(),
            max_tile: record.max_tile().value(),
            moves: record.moves(),
            won: record.won(),
            outcome: record.outcome().as_str(),
            player_ms: record.player_time().into(),
            max_turn_ms: record.max_turn_time().into(),
            computer_ms: record.computer_time().into(),
            short_turns: record.short_turns(),
            rules: TextCell::new(game.rules),
            final_grid: final_grid.into(),
            detail: TextCell::new(record.detail()),
        }
    }

    pub fn append_to(&self, text: &mut Vec<u8>) {
        RowWriter::new(text).write(self);
    }

    /// Describes each cell of `saved` that differs from this row, which comes from its replay.
    /// Another spelling of the same value, such as `FALSE` or `1.50`, is no difference.
    pub fn differences(&self, saved: CsvRow) -> Vec<String> {
        if saved.deserialize().is_ok_and(|row: GameRow| row == *self) {
            return Vec::new();
        }
        let mut text = (header() + "\n").into_bytes();
        self.append_to(&mut text);
        let mut reader = csv::Reader::from_reader(text.as_slice());
        let names = reader.headers().expect("it was just written").clone();
        let own = reader.records().flatten().next().unwrap_or_default();

        // Each saved cell is judged by putting it alone into this row.
        let differs = |&column: &usize| {
            let cell = |index| {
                if index == column {
                    saved.cell(index)
                } else {
                    &own[index]
                }
            };
            let mixed: StringRecord = (0..own.len()).map(cell).collect();
            !(mixed.deserialize(Some(&names))).is_ok_and(|row: GameRow| row == *self)
        };
        let describe = |column: usize| {
            let (name, found, expected) = (&names[column], saved.cell(column), &own[column]);
            format!("`{name}` is {found:?}, and its replay gives {expected:?}")
        };
        (0..own.len()).filter(differs).map(describe).collect()
    }
}

pub(crate) fn header() -> String {
    csv_output::header::<GameRow>()
}

/// The game that a row is about, even if its other cells are damaged.
pub(crate) fn identify(row: CsvRow, recorded: &RecordedPlan) -> Result<GameId, RowError> {
    #[derive(Deserialize)]
    struct Key<'a> {
        #[serde(borrow)]
        player: TextCell<'a>,
        computer: TextCell<'a>,
        game: u64,
    }
    let key: Key = (row.deserialize()).map_err(|error| RowError::in_row(row, error))?;
    Ok(recorded.identify(&key.player.0, &key.computer.0, key.game)?)
}

/// Checks that the run could have written each cell of a row.
pub(crate) fn check(saved: CsvRow, recorded: &RecordedPlan) -> Result<CheckedRow, RowError> {
    let run = &recorded.run;
    let wrong_seed = |found: &str| RowError::cell("seed", &run.seed.to_string(), found);
    let explain = |error| match RowError::in_row(saved, error) {
        RowError::Cell { column, found, .. } if column == "seed" => wrong_seed(&found),
        other => other,
    };
    let row: GameRow = saved.deserialize().map_err(explain)?;
    let id = recorded.identify(&row.player.0, &row.computer.0, row.game)?;
    let outcome = (Outcome::ALL.into_iter())
        .find(|known| known.as_str() == row.outcome)
        .ok_or_else(|| RowError::cell("outcome", "an outcome", row.outcome))?;
    if row.seed != run.seed {
        Err(wrong_seed(&row.seed.to_string()))
    } else if row.rules.0 != recorded.rules_label {
        Err(RowError::cell("rules", &recorded.rules_label, &row.rules.0))
    } else if !is_shaped_like_a_grid(&row.final_grid, run.rules.size()) {
        Err(RowError::cell("final_grid", "a grid", &row.final_grid))
    } else {
        Ok(CheckedRow {
            id,
            score: row.score,
            moves: row.moves,
            outcome,
        })
    }
}

/// Spreadsheets and pandas change the letter case.
fn read_won<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    match <&str>::deserialize(deserializer)? {
        cell if cell.eq_ignore_ascii_case("true") => Ok(true),
        cell if cell.eq_ignore_ascii_case("false") => Ok(false),
        cell => Err(de::Error::custom(RowError::cell(
            "won",
            "true or false",
            cell,
        ))),
    }
}

/// Far quicker than parsing the grid, and enough to tell that a spreadsheet took it for a date.
fn is_shaped_like_a_grid(text: &str, size: Size) -> bool {
    let separator = |cell: usize| {
        if cell.is_multiple_of(size.columns()) {
            b'/'
        } else {
            b','
        }
    };
    let separators = text.bytes().filter(|byte| !byte.is_ascii_digit());
    separators.eq((1..size.area()).map(separator))
}
