//! Reading CSV. There is one reader, on the csv crate, and two ways to open a file with it:
//!
//! - `StrictCsv`, for the files that a run appends to, with the byte positions that resuming and
//!   repairing need;
//! - [`Sheet`], for any file that a spreadsheet or a person may have saved.
//!
//! Both stream, and both give [`CsvRow`]s, which are read by index or with serde.

mod error;
mod reader;
mod row;
mod sheet;
mod strict;
#[cfg(test)]
mod tests;
mod total_label;

pub use error::{CsvError, HeaderError, Place, RowFault};
pub use row::CsvRow;
pub use sheet::Sheet;
pub(crate) use sheet::snake_case;
pub(crate) use strict::{LineContent, StrictCsv};
pub(crate) use total_label::TotalLabel;
