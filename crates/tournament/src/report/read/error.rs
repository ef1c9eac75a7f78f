//! What can be wrong with the contents of a CSV that a report reads.

use std::io;
use std::path::Path;

use arena2048_game::referee::Outcome;

use crate::csv_input::{CsvError, CsvRow, Place};
use crate::report::ReportError;
use crate::report::games::OverLimit;

#[derive(Debug, thiserror::Error)]
pub(super) enum CellFault {
    #[error("expected {what}, found {}", excerpt(found))]
    Expected { what: &'static str, found: String },
    #[error(
        "expected {what}, found {}; this file is read with `{mark}` before decimals",
        excerpt(found)
    )]
    OtherDecimalMark {
        what: &'static str,
        found: String,
        mark: char,
    },
    #[error(
        "{found:?} is {with_point} or {with_comma}, and nothing in the file says which; save it without thousands separators"
    )]
    Ambiguous {
        found: String,
        with_point: f64,
        with_comma: f64,
    },
    #[error("{0:?} has lost its last digits; format the column as a number, and save again")]
    Rounded(String),
    #[error(
        "expected one of {}, found {}; rename the column to have it ignored",
        Outcome::ALL.map(Outcome::as_str).join(", "),
        excerpt(.0)
    )]
    UnknownOutcome(String),
    #[error("expected a name, found an empty cell")]
    NoName,
    #[error("{other} has {expected} cells, but this row has {found}")]
    TooFewCells {
        other: &'static str,
        expected: usize,
        found: usize,
    },
    #[error(
        "the header has {expected} cells, but this row has {found}; a cell that holds {delimiter:?} needs quotes around it"
    )]
    TooManyCells {
        expected: usize,
        found: usize,
        delimiter: char,
    },
    #[error("this looks like a game, but the header is on line {0}; move the header to the top")]
    AboveHeader(u64),
    #[error(transparent)]
    OverLimit(OverLimit),
}

impl CellFault {
    pub fn expected(what: &'static str, found: &str) -> Self {
        let found = found.to_owned();
        Self::Expected { what, found }
    }

    pub fn at(self, row: CsvRow, column: usize) -> SheetError {
        SheetError::Cell(Box::new((row.place(column), self)))
    }
}

fn excerpt(cell: &str) -> String {
    let start: String = cell.chars().take(40).collect();
    let more = if start.len() < cell.len() { "..." } else { "" };
    format!("{start:?}{more}")
}

/// Boxed, so that the result of reading a cell stays small.
#[derive(Debug)]
pub(super) enum SheetError {
    Csv(Box<CsvError>),
    Cell(Box<(Place, CellFault)>),
}

impl From<CsvError> for SheetError {
    fn from(error: CsvError) -> Self {
        Self::Csv(Box::new(error))
    }
}

impl From<io::Error> for SheetError {
    fn from(error: io::Error) -> Self {
        CsvError::Io(error).into()
    }
}

impl SheetError {
    pub fn in_file(self, path: &Path) -> ReportError {
        let at = |place: &Place, problem| ReportError::at(path, format!(", {place}"), problem);
        match self {
            Self::Cell(cell) => at(&cell.0, cell.1.to_string()),
            Self::Csv(error) => match *error {
                CsvError::Io(cause) => ReportError::reading(path)(cause),
                CsvError::Header(error) => ReportError::whole_file(path, error.to_string()),
                CsvError::Row { place, fault } => at(&place, fault.to_string()),
            },
        }
    }
}
