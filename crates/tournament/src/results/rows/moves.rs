//! `moves.csv`: a row for each turn.

use std::fmt::Write as _;

use serde::{Deserialize, Serialize};

use super::cells::{Millis, TextCell};
use super::csv_output::{self, RowWriter};
use super::error::RowError;
use super::number_columns::NumberColumns;
use crate::csv_input::CsvRow;
use crate::results::plan::{GameId, RecordedPlan};
use crate::results::replays::{Replay, Step};

/// Only the columns that say which turn it is are read back.
#[derive(Default, Serialize, Deserialize)]
struct MoveRow<'a> {
    #[serde(borrow)]
    player: TextCell<'a>,
    computer: TextCell<'a>,
    game: u64,
    turn: u64,
    /// Before the move.
    #[serde(skip_deserializing)]
    grid: &'a str,
    #[serde(skip_deserializing)]
    direction: &'a str,
    #[serde(skip_deserializing)]
    points: u64,
    /// The tiles that came before the next move, like `r0c3=2 r1c1=4`.
    #[serde(skip_deserializing)]
    placed: &'a str,
    #[serde(skip_deserializing)]
    turn_ms: Millis,
}

pub(crate) fn header() -> String {
    csv_output::header::<MoveRow>()
}

/// Appends the rows of one game.
pub(crate) fn append(replay: &Replay, columns: &NumberColumns, text: &mut Vec<u8>) {
    let (steps, mut writer) = (replay.steps(), RowWriter::new(text));
    let (mut grid, mut placed) = (String::new(), String::new());
    for (index, (step, before)) in steps.iter().zip(replay.positions()).enumerate() {
        let Step::Slide {
            direction,
            points,
            time,
        } = *step
        else {
            continue;
        };
        grid.clear();
        let _ = write!(grid, "{}", before.grid());
        placed.clear();
        let mut later = steps[index + 1..].iter();
        while let Some(Step::Place { cell, tile }) = later.next() {
            let _ = write!(placed, "{cell}={tile} ");
        }
        let turn = before.moves() + 1;
        let row = MoveRow {
            player: TextCell::new(replay.player()),
            computer: TextCell::new(replay.computer()),
            game: replay.record().deal().game(),
            turn,
            grid: &grid,
            direction: direction.as_str(),
            points,
            placed: placed.trim_ascii_end(),
            turn_ms: time.into(),
        };
        writer.write(&(row, columns.cells(|name| replay.numbers.get(turn, name))));
    }
}

/// The game and the turn that a row is about.
pub(crate) fn identify(saved: CsvRow, recorded: &RecordedPlan) -> Result<(GameId, u64), RowError> {
    let row: MoveRow = (saved.deserialize()).map_err(|error| RowError::in_row(saved, error))?;
    let id = recorded.identify(&row.player.0, &row.computer.0, row.game)?;
    Ok((id, row.turn))
}

#[cfg(test)]
mod tests {
    use arena2048_game::agent::ReportedNumbers;

    #[test]
    fn no_number_can_take_the_name_of_a_column() {
        assert!(
            !super::header()
                .split(',')
                .any(ReportedNumbers::is_valid_name)
        );
    }
}
