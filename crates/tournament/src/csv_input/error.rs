//! Why a CSV could not be read, and where.

use std::{fmt, io};

/// A fault in a CSV. It does not name the file, which the caller knows.
#[derive(Debug, thiserror::Error)]
pub enum CsvError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Header(#[from] HeaderError),
    #[error("{place}: {fault}")]
    Row { place: Place, fault: RowFault },
}

/// Why no line of a file is its header.
#[derive(Debug, thiserror::Error)]
pub enum HeaderError {
    #[error("the file is empty")]
    Empty,
    #[error("this is a workbook or an archive; save the sheet as CSV")]
    Workbook,
    #[error("this is compressed; unpack it first")]
    Compressed,
    #[error(
        "this is not text, or is UTF-16 with no byte-order mark; save the sheet as CSV in UTF-8"
    )]
    NotText,
    #[error("line {line} has a `{found}` column, but no `{missing}`")]
    MissingColumn {
        line: u64,
        found: &'static str,
        missing: &'static str,
    },
    #[error(
        "expected a header that names the columns `{}`, on line 1 or below a title",
        required.join("` and `")
    )]
    NotFound { required: &'static [&'static str] },
    #[error("expected a header that names the columns, on line 1 or below a title")]
    NoTitles,
    /// One of a run's own files starts with something else.
    #[error(
        "its first line is not `{expected}` in UTF-8; if a spreadsheet has saved it, only `report` can read it"
    )]
    Changed { expected: String },
}

/// What is wrong with one row. Each `column` counts from 0.
#[derive(Debug, thiserror::Error)]
pub enum RowFault {
    #[error("the line is too long to be a row")]
    TooLong,
    #[error("these bytes are not text in UTF-8; save the file as UTF-8")]
    NotUtf8 { column: usize },
    #[error("this quote is never closed")]
    UnclosedQuote { column: usize },
    #[error("text follows the closing quote; a quote within a cell is written twice")]
    TextAfterQuote { column: usize },
    #[error("a carriage return stands in the middle of the line")]
    CarriageReturn,
    #[error("expected {expected} fields, found {found}")]
    Width { expected: usize, found: usize },
    #[error("column {} has this name too; rename one", first + 1)]
    RepeatedTitle { first: usize, column: usize },
    /// A cell does not fit the type that the row is deserialised into.
    #[error("{}", .0.kind())]
    Value(csv::DeserializeError),
}

impl RowFault {
    /// The column at fault, unless the whole row is.
    pub fn column(&self) -> Option<usize> {
        match *self {
            Self::TooLong | Self::CarriageReturn | Self::Width { .. } => None,
            Self::NotUtf8 { column }
            | Self::UnclosedQuote { column }
            | Self::TextAfterQuote { column }
            | Self::RepeatedTitle { column, .. } => Some(column),
            Self::Value(ref error) => error.field().map(|column| column as usize),
        }
    }
}

/// Shown as `line 7, column 5 (score)`.
#[derive(Debug)]
pub struct Place {
    pub line: u64,
    /// From 0.
    pub column: Option<usize>,
    /// Empty if the column has none.
    pub title: String,
}

impl Place {
    pub(super) fn new(line: u64, column: Option<usize>, titles: &csv::StringRecord) -> Self {
        let title = column.and_then(|column| titles.get(column));
        Self {
            line,
            column,
            title: title.unwrap_or_default().to_owned(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ", column {}", column + 1)?;
        }
        if !self.title.is_empty() {
            write!(f, " ({})", self.title.escape_debug())?;
        }
        Ok(())
    }
}
