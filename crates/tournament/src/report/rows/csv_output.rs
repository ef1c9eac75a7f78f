//! Writing a table of the report as CSV.
//!
//! Rows go by way of JSON values. That lets a row have columns that are named at run time, which
//! `csv::Writer::serialize` does not, and puts the guard against formulas on every text.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::results::cells::{float_cell, guarded};

/// The name and the value of each column of one row.
pub(super) type Columns = Vec<(String, Value)>;

pub(super) fn columns_of(row: &impl Serialize) -> Columns {
    match serde_json::to_value(row) {
        Ok(Value::Object(columns)) => columns.into_iter().collect(),
        _ => unreachable!("a row is a struct"),
    }
}

pub(super) fn to_csv(blank: &Columns, rows: &mut dyn Iterator<Item = Columns>) -> Vec<u8> {
    let mut text = Vec::new();
    write_csv(&mut text, blank, rows).expect("every row has the same columns");
    text
}

/// The header has the names in the first row, or in `blank` if there are no rows.
pub(super) fn write_csv(
    output: &mut dyn Write,
    blank: &Columns,
    rows: &mut dyn Iterator<Item = Columns>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(output);
    let mut write = |cells: Vec<String>| writer.write_record(cells);
    let mut rows = rows.peekable();
    let names = rows.peek().unwrap_or(blank).iter();
    write(names.map(|(name, _)| guarded(name).into()).collect())?;
    for row in rows {
        write(row.iter().map(|(_, value)| cell(value)).collect())?;
    }
    writer.flush()
}

fn cell(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::Null, _) => String::new(),
        (Value::String(text), _) => guarded(text).into(),
        (_, Some(number)) if value.is_f64() => float_cell(number),
        _ => value.to_string(),
    }
}
