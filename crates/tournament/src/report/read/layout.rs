//! All that is decided about a games CSV before its rows are read.

use super::advice::{self, ANY_COLUMN};
use super::columns::Columns;
use super::deal_columns::DealColumns;
use super::decimal_mark::decimal_mark;
use super::error::{CellFault, SheetError, TableFault};
use super::fields::{ColumnChoice, Field};
use super::first_rows::FirstRows;
use super::number::{DecimalMark, Number};
use super::shape;
use crate::csv_input::Sheet;

pub(super) struct Layout {
    pub columns: Columns,
    /// The index of the column of scores.
    pub score: usize,
    pub mark: Option<DecimalMark>,
    pub deals: DealColumns,
    /// How rows are paired, unless that is as in a run.
    pub pairing_note: Option<String>,
}

impl Layout {
    pub fn of_run(sheet: &Sheet) -> Result<Self, SheetError> {
        let columns = Columns::find(sheet, &FirstRows::default(), &[])?;
        let score = columns[Field::Score].expect("the header was found by it");
        refuse_games_above_header(sheet, &columns, score)?;
        Ok(Self {
            score,
            mark: decimal_mark(sheet, &columns),
            columns,
            deals: DealColumns::Ours,
            pairing_note: None,
        })
    }

    pub fn of_other_file(
        sheet: &Sheet,
        rows: &FirstRows,
        choices: &[ColumnChoice],
    ) -> Result<Self, SheetError> {
        let refusal = |fault, way_on: &str| {
            SheetError::table(fault).advised(advice::columns_and(rows, way_on))
        };
        let not_games = |fault| {
            let way_on = "If each row is a game after all, number them in a column, and name it with --column game=TITLE";
            refusal(TableFault::NotGames(fault), way_on)
        };
        let mut columns = Columns::find(sheet, rows, choices)?;
        shape::check(rows, &columns).map_err(not_games)?;
        let Some(score) = columns[Field::Score] else {
            let fault = no_score(sheet.header().line, rows, &columns);
            let Some(likely) = advice::likely_score(rows, &columns) else {
                return Err(refusal(fault, ANY_COLUMN));
            };
            // The flag is offered only if it would lead somewhere.
            columns.set(Field::Score, Some(likely));
            shape::check(rows, &columns).map_err(not_games)?;
            let mut flags = Field::Score.flag(&rows.titles[likely]);
            if let Some(player) =
                advice::likely_player(rows, &columns).filter(|_| columns[Field::Player].is_none())
            {
                flags = format!("{flags} {}", Field::Player.flag(&rows.titles[player]));
            }
            return Err(refusal(fault, &format!("To read it, perhaps add {flags}")));
        };
        refuse_games_above_header(sheet, &columns, score)?;
        let (deals, pairing_note) = DealColumns::choose(rows, &columns);
        Ok(Self {
            score,
            mark: decimal_mark(sheet, &columns),
            columns,
            deals,
            pairing_note,
        })
    }

    /// The way on from a fault in `column`.
    pub fn advice(&self, rows: &FirstRows, column: usize) -> String {
        let way_on = match self.columns.field_at(column) {
            None | Some(Field::Player | Field::Score) => ANY_COLUMN.to_owned(),
            Some(field) => format!("To ignore this one, add {}", field.flag("")),
        };
        advice::columns_and(rows, &way_on)
    }
}

fn no_score(line: u64, rows: &FirstRows, columns: &Columns) -> TableFault {
    match Field::ALL.into_iter().find_map(|field| columns[field]) {
        Some(column) => TableFault::NoScore {
            line,
            found: rows.titles[column].clone(),
        },
        None => TableFault::NoHeader { line },
    }
}

/// Sorting a sheet can move its header down among the games, which would then pass for a title.
fn refuse_games_above_header(
    sheet: &Sheet,
    columns: &Columns,
    score: usize,
) -> Result<(), SheetError> {
    let mut rows = sheet.rows_above_header();
    while let Ok(Some(row)) = rows.next_row() {
        let has_score = |mark| Number::parse(row.cell(score), mark).is_some();
        // A setting above the table, like `games:,100`, has words where a game has its name.
        let is_game = match columns[Field::Player].map(|column| row.cell(column)) {
            Some(name) => !name.is_empty() && !name.ends_with(':'),
            None => row.width() == sheet.header().width() && !row.cell(0).ends_with(':'),
        };
        if row.width() >= columns.least_width
            && is_game
            && DecimalMark::BOTH.into_iter().any(has_score)
        {
            return Err(CellFault::AboveHeader(sheet.header().line).at(row, score));
        }
    }
    Ok(())
}
