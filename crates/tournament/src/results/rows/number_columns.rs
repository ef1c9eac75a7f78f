//! The last columns of `games.csv` and `moves.csv`: one for each name that a Player reports. A file
//! gains one when a name first comes.

use arena2048_game::agent::ReportedNumbers;
use serde::{Serialize, Serializer};

use super::cells::rounded;
use super::error::RowError;
use crate::csv_input::CsvRow;

/// A name that comes after this many gets no column, so that no bot can swell the files.
const MOST_COLUMNS: usize = 64;

/// The names, without the prefix that they have in `games.csv`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NumberColumns(Vec<String>);

impl NumberColumns {
    pub fn of(numbers: &ReportedNumbers) -> Self {
        let mut columns = Self::default();
        columns.add(numbers.series().map(|series| series.name.as_str()));
        columns
    }

    /// `None` unless each of `titles` is `prefix` and a name of its own.
    pub fn parse(titles: &[&str], prefix: &str) -> Option<Self> {
        let mut names = Vec::new();
        for title in titles {
            let name = title.strip_prefix(prefix)?.to_owned();
            if !ReportedNumbers::is_valid_name(&name) || names.contains(&name) {
                return None;
            }
            names.push(name);
        }
        Some(Self(names))
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Adds those that are new. The names are then sorted, so that it does not matter which game
    /// ended first.
    pub fn add<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            if self.has_room_for(name) {
                self.0.push(name.to_owned());
                self.0.sort_unstable();
            }
        }
    }

    pub fn would_gain(&self, other: &Self) -> bool {
        other.names().any(|name| self.has_room_for(name))
    }

    fn has_room_for(&self, new: &str) -> bool {
        self.0.len() < MOST_COLUMNS && !self.names().any(|known| known == new)
    }

    /// What follows the other columns in a header.
    pub fn titles(&self, prefix: &str) -> String {
        self.names()
            .map(|name| format!(",{prefix}{name}"))
            .collect()
    }

    pub(super) fn cells(&self, number_of: impl Fn(&str) -> Option<f64>) -> Vec<NumberCell> {
        let cell = |name| NumberCell::new(number_of(name));
        self.names().map(cell).collect()
    }

    /// Reads the last cells of a saved row.
    pub fn read(&self, row: CsvRow) -> Result<Vec<NumberCell>, RowError> {
        let read = |column: usize| match row.cell(column) {
            "" => Ok(NumberCell(None)),
            cell => (cell.parse().map(|number| NumberCell(Some(number))))
                .map_err(|_| RowError::cell(&row.place(column).title, "a number", cell)),
        };
        (row.width() - self.0.len()..row.width())
            .map(read)
            .collect()
    }

    /// Splits a row, which has no line end, into all that comes before these columns and their
    /// cells. A number has no comma in it.
    pub fn split<'a>(&self, row: &'a [u8]) -> (&'a [u8], Vec<&'a [u8]>) {
        let mut parts = row.rsplitn(self.0.len() + 1, |&byte| byte == b',');
        let mut cells = Vec::from_iter(parts.by_ref().take(self.0.len()));
        cells.reverse();
        (parts.next().unwrap_or_default(), cells)
    }

    /// Ends a row with `cells`, which are those of the columns `from`, each in its place here.
    pub fn append(&self, from: &Self, cells: &[&[u8]], text: &mut Vec<u8>) {
        for name in self.names() {
            text.push(b',');
            let found = from.names().zip(cells).find(|(own, _)| *own == name);
            text.extend_from_slice(found.map_or(&[], |(_, cell)| cell));
        }
        text.push(b'\n');
    }
}

/// A whole number is written in full, and any other to ten digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NumberCell(Option<f64>);

impl NumberCell {
    fn new(number: Option<f64>) -> Self {
        Self(
            number
                .filter(|&it| is_whole(it))
                .or_else(|| rounded(number)),
        )
    }
}

fn is_whole(number: f64) -> bool {
    number.fract() == 0.0 && number.abs() < 1e15
}

impl Serialize for NumberCell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(number) if is_whole(number) => serializer.serialize_i64(number as i64),
            other => other.serialize(serializer),
        }
    }
}
