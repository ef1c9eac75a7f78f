//! `games.csv`: a row for each game.

use std::borrow::Cow;
use std::fmt::Write as _;

use arena2048_game::agent::ReportedNumbers;
use arena2048_game::referee::Outcome;
use arena2048_game::rules::{Grid, Size};
use csv::StringRecord;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::cells::{Millis, TextCell};
use super::csv_output::{self, RowWriter};
use super::error::RowError;
use super::layout::Layout;
use super::number_columns::{NumberCell, NumberColumns};
use crate::csv_input::CsvRow;
use crate::results::named_game::NamedGame;
use crate::results::plan::{GameId, RecordedPlan};
use crate::stats::two_largest;

/// Format 1 had the columns up to `detail`.
pub(super) const COLUMNS_IN_FORMAT_1: usize = 16;

/// Starts the name of the column for each number that a Player reports.
pub(super) const TOTAL_PREFIX: &str = "total_";

/// Each field is a column. A new one changes the format of a run: see CONTRIBUTING.md.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct GameRow<'a> {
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
    tile_sum: Option<u64>,
    second_tile: Option<u64>,
}

/// What resuming and merging need to know of a valid row.
pub(crate) struct CheckedRow {
    pub id: GameId,
    pub score: u64,
    pub moves: u64,
    pub outcome: Outcome,
}

impl<'a> GameRow<'a> {
    fn new(game: NamedGame<'a>) -> Self {
        let record = game.record;
        let [tile_sum, second_tile] = sum_and_second_tile(record.final_grid());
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
            tile_sum: Some(tile_sum),
            second_tile: Some(second_tile),
        }
    }
}

fn sum_and_second_tile(grid: Grid) -> [u64; 2] {
    let tiles = grid.tiles().map(|(_, tile)| tile.value());
    [grid.total_of_tiles(), two_largest(tiles)[1]]
}

/// The cells that a row in format 1 lacks, each after a comma.
pub(super) fn cells_after_format_1(row: &[u8]) -> String {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(row);
    let cells = reader.records().flatten().next().unwrap_or_default();
    let final_grid = cells.get(COLUMNS_IN_FORMAT_1 - 2).unwrap_or_default();
    match final_grid.parse().map(sum_and_second_tile) {
        Ok([sum, second]) => format!(",{sum},{second}"),
        Err(_) => ",,".to_owned(),
    }
}

fn totals(numbers: &ReportedNumbers, columns: &NumberColumns) -> Vec<NumberCell> {
    columns.cells(|name| Some(numbers.series().find(|it| it.name == name)?.total()))
}

/// Appends the row of one game.
pub(crate) fn append(
    game: NamedGame,
    numbers: &ReportedNumbers,
    columns: &NumberColumns,
    text: &mut Vec<u8>,
) {
    RowWriter::new(text).write(&(GameRow::new(game), totals(numbers, columns)));
}

/// Describes each cell of `saved` that differs from `game`, which comes from its replay. Another
/// spelling of the same value, such as `FALSE` or `1.50`, is no difference.
pub(crate) fn differences(
    game: NamedGame,
    numbers: &ReportedNumbers,
    saved: CsvRow,
    layout: &Layout,
) -> Vec<String> {
    let mut expected = GameRow::new(game);
    if layout.is_format_1() {
        (expected.tile_sum, expected.second_tile) = (None, None);
    }
    let totals = totals(numbers, &layout.numbers);
    let saved_totals = layout.numbers.read(saved).ok();
    if saved
        .deserialize()
        .is_ok_and(|row: GameRow| row == expected)
        && saved_totals.as_ref() == Some(&totals)
    {
        return Vec::new();
    }
    let mut text = (Layout::of_games(layout.numbers.clone()).header() + "\n").into_bytes();
    RowWriter::new(&mut text).write(&(&expected, &totals));
    let mut reader = csv::Reader::from_reader(text.as_slice());
    let names = reader.headers().expect("it was just written").clone();
    let own = reader.records().flatten().next().unwrap_or_default();

    // Each saved cell is judged by putting it alone into the expected row.
    let differs = |&column: &usize| {
        let found = saved.cell(column);
        if names[column].starts_with(TOTAL_PREFIX) {
            let number = |cell: &str| cell.parse::<f64>().map_err(|_| cell.to_owned());
            return number(found) != number(&own[column]);
        }
        let cell = |index| if index == column { found } else { &own[index] };
        let mixed: StringRecord = (0..own.len()).map(cell).collect();
        !(mixed.deserialize(Some(&names))).is_ok_and(|row: GameRow| row == expected)
    };
    let describe = |column: usize| {
        let (name, found, expected) = (&names[column], saved.cell(column), &own[column]);
        format!("`{name}` is {found:?}, and its replay gives {expected:?}")
    };
    (0..own.len()).filter(differs).map(describe).collect()
}

/// Of the columns that every run has.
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
