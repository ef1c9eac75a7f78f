//! The CSVs of a run. Each has one struct, whose fields are its columns, in order. To add a
//! column, add a field there. The tables of a report are in `report/rows`.

pub(crate) mod cells;
mod csv_output;
pub(super) mod entrants;
mod error;
mod formula_guard;
pub(super) mod games;
mod layout;
pub(super) mod moves;
mod number_columns;
mod reviews;

pub(super) use error::RowError;
pub(super) use layout::{Layout, RowConverter};
pub(super) use number_columns::NumberColumns;
