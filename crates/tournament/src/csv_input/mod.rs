//! CSV as people and spreadsheets save it: any usual delimiter, under a title, in a Markdown table.

mod header;
mod records;

pub use header::{Header, key_of};
pub use records::{CHUNK, Flaw, Records, decode};
