//! A row that was read.

use std::ops::Index;

use csv::StringRecord;
use serde::Deserialize;

use super::error::{CsvError, Place, RowFault};

/// The cells of one row. `row[column]` is empty beyond the last of them.
#[derive(Clone, Copy, Debug)]
pub struct CsvRow<'a> {
    /// The line that it starts on, from 1.
    pub line: u64,
    pub(super) cells: &'a StringRecord,
    /// The names of the columns as they are written, for messages.
    pub(super) titles: &'a StringRecord,
    /// The same in snake case, for serde.
    pub(super) keys: &'a StringRecord,
}

impl<'a> CsvRow<'a> {
    /// The number of cells.
    pub fn width(self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn cell(self, column: usize) -> &'a str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        self.cells.iter()
    }

    pub fn titles(self) -> impl Iterator<Item = &'a str> {
        self.titles.iter()
    }

    /// Fills the fields of a struct from the columns of the same names. It may borrow `&str`s.
    pub fn deserialize<T: Deserialize<'a>>(self) -> Result<T, CsvError> {
        let read = self.cells.deserialize(Some(self.keys));
        read.map_err(|error| self.explain(error))
    }

    /// Fills the fields of a struct from the cells in order. An array takes several.
    pub fn deserialize_in_order<T: Deserialize<'a>>(self) -> Result<T, CsvError> {
        let read = self.cells.deserialize(None);
        read.map_err(|error| self.explain(error))
    }

    fn explain(self, error: csv::Error) -> CsvError {
        match error.kind() {
            csv::ErrorKind::Deserialize { err, .. } => self.error(RowFault::Value(err.clone())),
            _ => CsvError::Io(error.into()),
        }
    }

    pub(super) fn error(self, fault: RowFault) -> CsvError {
        let place = Place::new(self.line, fault.column(), self.titles);
        CsvError::Row { place, fault }
    }

    pub fn place(self, column: usize) -> Place {
        Place::new(self.line, Some(column), self.titles)
    }
}

impl Index<usize> for CsvRow<'_> {
    type Output = str;

    fn index(&self, column: usize) -> &str {
        self.cell(column)
    }
}
