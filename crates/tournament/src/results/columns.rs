//! Tables whose columns each have their name and their value in one place.

use std::fmt::{self, Display, Write as _};
use std::io::{self, BufWriter, Write as _};
use std::time::Duration;

/// A column's name, and how to get its field from a row.
pub type Column<Row> = (&'static str, fn(&Row) -> Field<'_>);

/// One field of a row. Each variant is written so that pandas gives its column one type.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    /// A figure that is undefined.
    Empty,
    /// Words from a user or an agent.
    Text(&'a str),
    /// Words or notation of our own.
    Shown(&'a dyn Display),
    Count(u64),
    Real(f64),
    Flag(bool),
    /// In milliseconds, to the microsecond.
    Time(Duration),
}

impl Field<'_> {
    pub fn real(value: impl Into<Option<f64>>) -> Self {
        let finite = value.into().filter(|value| value.is_finite());
        // Ten digits hide the noise of floating point, and are more than any figure deserves.
        let rounded = finite.and_then(|value| format!("{value:.9e}").parse().ok());
        rounded.map_or(Self::Empty, Self::Real)
    }

    /// Whether a CSV would have it as `text`.
    pub(super) fn is_written(&self, text: &str) -> bool {
        struct Rest<'a>(&'a str);
        impl fmt::Write for Rest<'_> {
            fn write_str(&mut self, part: &str) -> fmt::Result {
                self.0 = self.0.strip_prefix(part).ok_or(fmt::Error)?;
                Ok(())
            }
        }
        let mut rest = Rest(text);
        write!(rest, "{self}").is_ok() && rest.0.is_empty()
    }
}

/// A time as every file keeps it: to the nearest microsecond.
#[inline]
pub(super) fn micros(time: Duration) -> u64 {
    time.as_secs() * 1_000_000 + u64::from((time.subsec_nanos() + 500) / 1000)
}

/// The characters that make a spreadsheet run a cell as a formula, and our guard against them.
const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];

/// A spreadsheet may skip spaces to find a formula, and a reader may trim them.
fn needs_guard(text: &str) -> bool {
    text.starts_with(|first: char| FORMULA_STARTS.contains(&first) || first.is_whitespace())
}

/// Writes the field for a CSV.
impl Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Text(text) if needs_guard(text) => write!(f, "'{text}"),
            Self::Text(text) => f.write_str(text),
            Self::Shown(shown) => shown.fmt(f),
            Self::Count(count) => count.fmt(f),
            // `Debug` keeps the point of 2.0, and writes 1e-30 with an exponent.
            Self::Real(real) => write!(f, "{real:?}"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Time(time) => {
                let micros = micros(time);
                write!(f, "{}.{:03}", micros / 1000, micros % 1000)
            }
        }
    }
}

/// Adds a line of CSV to `text`. Rows are made by the million, so most fields skip the formatter.
pub(super) fn append_row<'a>(text: &mut Vec<u8>, fields: impl IntoIterator<Item = Field<'a>>) {
    for (index, field) in fields.into_iter().enumerate() {
        if index > 0 {
            text.push(b',');
        }
        let start = text.len();
        match field {
            Field::Count(count) => text.extend(itoa::Buffer::new().format(count).as_bytes()),
            Field::Time(time) => {
                let micros = micros(time);
                text.extend(itoa::Buffer::new().format(micros / 1000).as_bytes());
                let digit = |place| b'0' + (micros / place % 10) as u8;
                text.extend([b'.', digit(100), digit(10), digit(1)]);
            }
            Field::Text(words) if !needs_guard(words) => {
                text.extend(words.as_bytes());
                quote_if_needed(text, start);
            }
            _ => {
                write!(text, "{field}").expect("memory takes any write");
                quote_if_needed(text, start);
            }
        }
    }
    text.push(b'\n');
}

/// Quotes the field that runs from `start` to the end of `text`, as RFC 4180 asks.
fn quote_if_needed(text: &mut Vec<u8>, start: usize) {
    let is_special = |byte: &u8| matches!(byte, b',' | b'"' | b'\r' | b'\n');
    if !text[start..].iter().any(is_special) {
        return;
    }
    for at in (start..text.len()).rev() {
        if text[at] == b'"' {
            text.insert(at, b'"');
        }
    }
    text.insert(start, b'"');
    text.push(b'"');
}

/// Writes a CSV that is too large to build whole.
pub(super) struct CsvWriter<W: io::Write> {
    output: BufWriter<W>,
    rows: Vec<u8>,
}

impl<W: io::Write> CsvWriter<W> {
    pub fn new<'a>(output: W, header: impl IntoIterator<Item = &'a str>) -> io::Result<Self> {
        let mut writer = Self {
            output: BufWriter::with_capacity(1 << 20, output),
            rows: Vec::new(),
        };
        writer.add(|text| append_row(text, header.into_iter().map(Field::Text)))?;
        Ok(writer)
    }

    /// Writes the rows that `append` makes.
    pub fn add(&mut self, append: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        self.rows.clear();
        append(&mut self.rows);
        self.output.write_all(&self.rows)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

/// A table small enough to build whole, for a CSV or for JSON.
pub struct Table<'a> {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Field<'a>>>,
}

impl<'a> Table<'a> {
    pub fn new<Row>(columns: &[Column<Row>], rows: &[&'a Row]) -> Self {
        let fields = |row: &&'a Row| columns.iter().map(|(_, field)| field(row)).collect();
        Self {
            header: columns.iter().map(|&(name, _)| name.to_owned()).collect(),
            rows: rows.iter().map(fields).collect(),
        }
    }

    /// Adds a column whose name is known only at run time, with a field for each row.
    pub fn add_column(&mut self, name: String, fields: impl IntoIterator<Item = Field<'a>>) {
        self.header.push(name);
        for (row, field) in self.rows.iter_mut().zip(fields) {
            row.push(field);
        }
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut text = Vec::new();
        append_row(&mut text, self.header.iter().map(|name| Field::Text(name)));
        for row in &self.rows {
            append_row(&mut text, row.iter().copied());
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_what_the_csv_crate_makes_of_the_fields_as_they_are_shown() {
        let texts = [
            "", "plain", "a,b", "\"", "a\"\"b\"", "=1,2", " a", "a\nb", "a\r", "é",
        ];
        let nanos = [0, 499, 500, 12_000, 999_500, 1_234_567_890];
        let mut fields = vec![Field::Empty, Field::Flag(true), Field::Real(2.0)];
        fields.extend([0, 7, u64::MAX].map(Field::Count));
        fields.extend(nanos.map(Duration::from_nanos).map(Field::Time));
        fields.extend(texts.map(Field::Text));
        fields.extend(texts.iter().map(|text| Field::Shown(text)));

        let (mut ours, mut theirs) = (b"before\n".to_vec(), b"before\n".to_vec());
        append_row(&mut ours, fields.iter().copied());
        csv::Writer::from_writer(&mut theirs)
            .write_record(fields.iter().map(Field::to_string))
            .unwrap();
        assert_eq!(String::from_utf8(ours), String::from_utf8(theirs));
    }
}
