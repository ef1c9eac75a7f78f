//! What can be wrong with the contents of a CSV that a report reads.

use std::io;
use std::path::Path;

use arena2048_game::referee::Outcome;

use super::shape::NotGames;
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
        "{found:?} is {with_point} or {with_comma}, and nothing in the file says which; save it without thousands separators, and with whole scores"
    )]
    Ambiguous {
        found: String,
        with_point: f64,
        with_comma: f64,
    },
    #[error("{0:?} has lost its last digits; format the column as a number, and save again")]
    Rounded(String),
    #[error(
        "expected one of {}, found {}",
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
        self.in_place(row.place(column))
    }

    pub fn in_place(self, place: Place) -> SheetError {
        SheetError::new(Fault::Cell(place, self))
    }
}

fn excerpt(cell: &str) -> String {
    let start: String = cell.chars().take(40).collect();
    let more = if start.len() < cell.len() { "..." } else { "" };
    format!("{start:?}{more}")
}

/// What is wrong with a table as a whole.
#[derive(Debug, thiserror::Error)]
pub(super) enum TableFault {
    #[error(
        "expected a header that names a `score` column, and line {line} does not; if that line is a game, put a header above it"
    )]
    NoHeader { line: u64 },
    #[error("line {line} has a `{}` column, but no `score`", found.escape_debug())]
    NoScore { line: u64, found: String },
    #[error(transparent)]
    NotGames(NotGames),
}

/// Boxed, so that the result of reading a cell stays small.
#[derive(Debug)]
pub(super) struct SheetError(Box<Details>);

#[derive(Debug)]
struct Details {
    fault: Fault,
    /// What the message ends with.
    advice: String,
}

#[derive(Debug)]
enum Fault {
    Csv(CsvError),
    Cell(Place, CellFault),
    Table(TableFault),
}

impl From<CsvError> for SheetError {
    fn from(error: CsvError) -> Self {
        Self::new(Fault::Csv(error))
    }
}

impl From<io::Error> for SheetError {
    fn from(error: io::Error) -> Self {
        CsvError::Io(error).into()
    }
}

impl SheetError {
    fn new(fault: Fault) -> Self {
        let advice = String::new();
        Self(Box::new(Details { fault, advice }))
    }

    pub fn table(fault: TableFault) -> Self {
        Self::new(Fault::Table(fault))
    }

    pub fn advised(mut self, advice: String) -> Self {
        self.0.advice = advice;
        self
    }

    /// The column of the cell at fault, if another choice of columns could help.
    pub fn column(&self) -> Option<usize> {
        match &self.0.fault {
            Fault::Cell(_, CellFault::TooFewCells { .. } | CellFault::TooManyCells { .. }) => None,
            Fault::Cell(place, _) => place.column,
            _ => None,
        }
    }

    pub fn in_file(self, path: &Path) -> ReportError {
        let Details { fault, advice } = *self.0;
        let (place, problem) = match fault {
            Fault::Csv(CsvError::Io(cause)) => return ReportError::reading(path)(cause),
            Fault::Csv(CsvError::Header(error)) => (None, error.to_string()),
            Fault::Csv(CsvError::Row { place, fault }) => (Some(place), fault.to_string()),
            Fault::Cell(place, fault) => (Some(place), fault.to_string()),
            Fault::Table(fault) => (None, fault.to_string()),
        };
        let place = place.map(|place| format!(", {place}")).unwrap_or_default();
        ReportError::at(path, place, problem + &advice)
    }
}
