//! The tables of a report. Each has one struct, whose fields are the columns of its CSV and the
//! keys of its JSON, in order. To add a column, add a field there.

mod computers;
mod csv_output;
pub(super) mod grades;
mod json;
pub(super) mod pairs;
pub(super) mod summary;

pub use json::ReportTables;
pub use summary::SummaryRows;
