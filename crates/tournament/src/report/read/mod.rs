//! Reading saved games for a report: a run's folder, or a CSV from anywhere.

mod cells;
mod columns;
mod entrants_csv;
mod error;
mod folders;
mod games_csv;
mod number;
mod source;

pub use folders::{folder_of_games, is_run, newest_run};
pub(super) use games_csv::read_games;
