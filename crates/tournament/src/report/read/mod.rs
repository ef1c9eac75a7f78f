//! Reading saved games for a report: a run's folder, or a CSV from anywhere.
//!
//! `layout` decides from the header and the `first_rows` what each column holds, and whether the
//! rows are games at all. `games_csv` then streams the rows.

mod advice;
mod cells;
mod columns;
mod deal_columns;
mod decimal_mark;
mod entrants_csv;
mod error;
mod fields;
mod first_rows;
mod folders;
mod games_csv;
mod layout;
mod number;
mod row_reader;
mod shape;
mod source;
mod totals;

pub use fields::ColumnChoice;
pub use folders::{folder_of_games, is_run, newest_run};
pub(super) use games_csv::GamesReader;
