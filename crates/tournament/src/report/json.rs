//! The standings as JSON. Rows have the keys that their CSVs have as columns.

use serde_json::{Map, Value};

use super::{Report, computers};
use crate::results::{Field, Table};

impl Report {
    /// Each table's name, and its rows.
    #[doc(hidden)]
    pub fn json_tables(&self) -> Vec<(&'static str, Value)> {
        let mut tables = vec![
            ("summary", rows(&self.summary_table())),
            ("pairs", rows(&self.pairs_table())),
            ("computers", rows(&computers::table(&self.computers))),
        ];
        if let Some(Ok(grades)) = &self.grades {
            tables.push(("grades", rows(&super::grades::table(grades))));
        }
        tables
    }
}

fn rows(table: &Table) -> Value {
    let object = |row: &Vec<Field>| {
        let pairs = table.header.iter().cloned().zip(row.iter().map(field));
        Value::Object(pairs.collect::<Map<_, _>>())
    };
    table.rows.iter().map(object).collect()
}

fn field(field: &Field) -> Value {
    match *field {
        Field::Empty => Value::Null,
        Field::Text(text) => text.into(),
        Field::Shown(shown) => shown.to_string().into(),
        Field::Count(count) => count.into(),
        Field::Real(real) => real.into(),
        Field::Flag(flag) => flag.into(),
        Field::Time(time) => ((time.as_secs_f64() * 1e6).round() / 1e3).into(),
    }
}
