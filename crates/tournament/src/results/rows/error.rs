//! Why a row of `games.csv` or `moves.csv` is not one that the run wrote.

use csv::DeserializeErrorKind::{ParseFloat, ParseInt};

use crate::csv_input::{CsvError, CsvRow, RowFault};
use crate::results::plan::NotInPlan;

/// The caller adds the file and the line.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RowError {
    #[error(transparent)]
    Malformed(#[from] RowFault),
    #[error(transparent)]
    NotInPlan(#[from] NotInPlan),
    #[error("expected {expected} for `{column}`, found {found:?}")]
    Cell {
        column: String,
        expected: String,
        found: String,
    },
    #[error("turn {turn} of {game} is out of order")]
    TurnOutOfOrder { turn: u64, game: String },
    #[error(transparent)]
    Other(CsvError),
}

impl RowError {
    pub(super) fn cell(column: &str, expected: &str, found: &str) -> Self {
        Self::Cell {
            column: column.to_owned(),
            expected: expected.to_owned(),
            found: found.to_owned(),
        }
    }

    /// Adds the cell at fault to an error from deserialising `row`.
    pub(super) fn in_row(row: CsvRow, error: CsvError) -> Self {
        let CsvError::Row { place, fault } = error else {
            return Self::Other(error);
        };
        let expected = match &fault {
            RowFault::Value(error) if matches!(error.kind(), ParseInt(_)) => "a whole number",
            RowFault::Value(error) if matches!(error.kind(), ParseFloat(_)) => "a number",
            _ => return fault.into(),
        };
        let found = place.column.map_or("", |column| row.cell(column));
        Self::cell(&place.title, expected, found)
    }
}
