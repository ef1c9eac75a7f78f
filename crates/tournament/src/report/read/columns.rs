//! Which column of a games CSV holds each field.

use std::ops::Index;

use arena2048_game::rules::Tile;

use super::cells::flag_of;
use super::fields::{ColumnChoice, Field};
use super::first_rows::FirstRows;
use super::number::Number;
use crate::csv_input::{CsvError, CsvRow, Sheet, snake_case};

/// `columns[field]` is the index of the field's column, if it has one.
#[derive(Clone, Default)]
pub(super) struct Columns {
    indices: [Option<usize>; Field::ALL.len()],
    /// The fields whose column, or lack of one, the user chose.
    pub chosen: Vec<Field>,
    /// How many cells a row must have. A spreadsheet may leave off empty ones after these.
    pub least_width: usize,
}

impl Columns {
    /// Takes the user's last choice that the file has, or else the title of `games.csv`, or else
    /// a usual title above cells of the right kind. No column holds two fields.
    pub fn find(
        sheet: &Sheet,
        first_rows: &FirstRows,
        choices: &[ColumnChoice],
    ) -> Result<Self, CsvError> {
        let mut columns = Self::default();
        for ColumnChoice { field, title } in choices.iter().rev() {
            let column = titled(sheet, title)?;
            if !columns.chosen.contains(field) && (column.is_some() || title.is_empty()) {
                columns.chosen.push(*field);
                columns.set(*field, column);
            }
        }
        let mut open = Field::ALL.to_vec();
        open.retain(|field| !columns.chosen.contains(field));
        for &field in &open {
            let column = sheet.column(field.key())?;
            columns.set(field, column.filter(|&column| columns.is_free(column)));
        }
        open.retain(|&field| columns[field].is_none());
        for field in open {
            let is_needed = matches!(field, Field::Player | Field::Score);
            for title in field.titles() {
                let column = match sheet.column(title) {
                    Err(_) if !is_needed => continue,
                    found => found?.filter(|&column| columns.is_free(column)),
                };
                let fits = |&column: &usize| first_rows.holds(column, &|cell| fits(field, cell));
                if column.as_ref().is_some_and(fits) {
                    if is_needed {
                        columns.set(field, column);
                    } else {
                        columns.indices[field as usize] = column;
                    }
                    break;
                }
            }
        }
        Ok(columns)
    }

    /// Reads `field` from `column`, which every row must then have.
    pub fn set(&mut self, field: Field, column: Option<usize>) {
        self.indices[field as usize] = column;
        if let Some(column) = column.filter(|_| field != Field::Detail) {
            self.least_width = self.least_width.max(column + 1);
        }
    }

    pub fn field_at(&self, column: usize) -> Option<Field> {
        (Field::ALL.into_iter()).find(|&field| self[field] == Some(column))
    }

    pub fn is_free(&self, column: usize) -> bool {
        self.field_at(column).is_none()
    }

    /// Empty if the field has no column.
    #[inline]
    pub fn cell<'a>(&self, row: CsvRow<'a>, field: Field) -> &'a str {
        self[field].map_or("", |column| row.cell(column))
    }
}

impl Index<Field> for Columns {
    type Output = Option<usize>;

    #[inline]
    fn index(&self, field: Field) -> &Option<usize> {
        &self.indices[field as usize]
    }
}

/// The one column that is headed just so, or else the one whose title has the same words.
pub(super) fn titled(sheet: &Sheet, title: &str) -> Result<Option<usize>, CsvError> {
    let header = sheet.header();
    let mut exact = (0..header.width()).filter(|&column| header[column] == *title);
    match (exact.next(), exact.next(), snake_case(title).as_str()) {
        _ if title.is_empty() => Ok(None),
        (Some(only), None, _) => Ok(Some(only)),
        (_, _, "") => Ok(None),
        (_, _, key) => sheet.column(key),
    }
}

fn fits(field: Field, cell: &str) -> bool {
    match field {
        Field::MaxTile => Number::wholes(cell).any(|whole| Tile::new(whole).is_some()),
        Field::Moves => Number::wholes(cell).next().is_some(),
        Field::Won => flag_of(cell).is_some(),
        _ => true,
    }
}

/// How likely a line whose cells in snake case are `keys` is to be the header. The first line with
/// the highest rank is taken for it.
pub(super) fn header_rank(keys: &[&str], choices: &[ColumnChoice]) -> usize {
    let has = |field: Field| {
        let mut chosen = choices.iter().filter(|choice| choice.field == field);
        field.titles().any(|title| keys.contains(&title))
            || chosen.any(|choice| keys.contains(&&*snake_case(&choice.title)))
    };
    let known = Field::ALL.into_iter().filter(|&field| has(field)).count();
    if keys.contains(&"player") && keys.contains(&"score") {
        return usize::MAX;
    }
    // A title such as `Scores` must not win over a header with no known name but one.
    let width = if known > 1 { 0 } else { keys.len().min(999) };
    usize::from(has(Field::Score) && keys.len() > 1) * 3000 + known.min(2) * 1000 + width
}
