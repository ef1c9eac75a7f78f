//! Reading saved games: ours, or anyone's, before or after a spreadsheet has had them.
//!
//! From the bottom up: [`sheet`] opens a file in its dialect, [`columns`], [`cells`] and [`rows`]
//! make games of it, and [`source`] knows what else a run's folder holds.

mod cells;
mod columns;
mod folders;
mod number;
mod rows;
mod sheet;
mod source;

pub use folders::{folder_of_games, is_run, newest_run};
pub(super) use rows::read_games;
pub(super) use source::Source;
