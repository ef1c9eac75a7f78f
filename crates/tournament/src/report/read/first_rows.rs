//! The start of another program's CSV, to judge what its columns hold before it is read.

use csv::StringRecord;

use super::cells::is_missing;
use crate::csv_input::{Sheet, TotalLabel, snake_case};

const MOST_ROWS: usize = 20_000;

/// The default has no rows and no columns.
#[derive(Default)]
pub(super) struct FirstRows {
    /// As they are written.
    pub titles: Vec<String>,
    /// The titles in snake case.
    pub keys: Vec<String>,
    rows: Vec<StringRecord>,
    pub is_whole_file: bool,
}

impl FirstRows {
    /// Leaves out the rows that look like totals, unless most do.
    pub fn of(sheet: &Sheet) -> Self {
        let (mut preview, mut rows, mut totals) = (sheet.preview(), Vec::new(), Vec::new());
        let is_label = |cell: &str| {
            cell.starts_with(char::is_alphabetic) && TotalLabel::of(cell, &|_| true).is_some()
        };
        while rows.len() + totals.len() < MOST_ROWS
            && let Ok(Some(row)) = preview.next_row()
        {
            let is_total = row.cells().take(2).any(is_label);
            (if is_total { &mut totals } else { &mut rows }).push(row.cells().collect());
        }
        let titles: Vec<_> = sheet.header().cells().map(str::to_owned).collect();
        Self {
            keys: titles.iter().map(|title| snake_case(title)).collect(),
            titles,
            is_whole_file: sheet.is_preview_whole() && rows.len() + totals.len() < MOST_ROWS,
            rows: if totals.len() > 3 * rows.len() {
                totals
            } else {
                rows
            },
        }
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// Empty where the row or the file has no such column.
    pub fn cell(&self, row: usize, column: Option<usize>) -> &str {
        let cell = column.and_then(|column| self.rows.get(row)?.get(column));
        cell.unwrap_or_default()
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        (0..self.count()).map(move |row| self.cell(row, Some(column)))
    }

    /// Whether the column has some value, and each one `fits`.
    pub fn holds(&self, column: usize, fits: &dyn Fn(&str) -> bool) -> bool {
        let mut values = self.column(column).filter(|cell| !is_missing(cell));
        values.next().is_some_and(fits) && values.all(fits)
    }

    /// The columns whose titles are among `keys`, which are separated by spaces.
    pub fn titled(&self, keys: &'static str) -> impl Iterator<Item = usize> {
        let is_among = move |&column: &usize| keys.split(' ').any(|key| key == self.keys[column]);
        (0..self.keys.len()).filter(is_among)
    }
}
