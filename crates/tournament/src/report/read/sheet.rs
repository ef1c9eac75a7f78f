//! A CSV file in any dialect: its encoding, its delimiter, its header, and the shape of its rows.

use std::cell::Cell;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::csv_input::{CHUNK, Flaw, Header, Records, decode, key_of};
use crate::report::ReportError;

/// A cursor over the rows below the header.
pub(super) struct Sheet<'a> {
    path: &'a Path,
    pub delimiter: u8,
    /// As written.
    pub titles: Vec<String>,
    /// As we would spell them.
    keys: Vec<String>,
    /// The start of the file, from the header on.
    head: Vec<u8>,
    /// What stands above the header.
    preamble: Vec<u8>,
    pub records: Records<Box<dyn Read>>,
    /// Whether a mark at its start says that the file is Unicode.
    is_marked: bool,
    pub met_windows_1252: Cell<bool>,
}

impl<'a> Sheet<'a> {
    /// The header is the first line that names every `required` column.
    pub fn open(path: &'a Path, required: &[&str]) -> Result<Self, ReportError> {
        let (mut input, is_marked) = as_bytes(path).map_err(ReportError::reading(path))?;
        let mut head = Vec::new();
        let read = input.by_ref().take(CHUNK as u64).read_to_end(&mut head);
        read.map_err(ReportError::reading(path))?;

        let header = Header::find(&head, required);
        let Header {
            offset,
            line,
            delimiter,
            titles,
        } = header.map_err(|why| ReportError::whole_file(path, why))?;
        let preamble = head.drain(..offset).collect();
        let whole: Box<dyn Read> = Box::new(Cursor::new(head.clone()).chain(input));
        let mut sheet = Self {
            path,
            delimiter,
            keys: titles.iter().map(|title| key_of(title)).collect(),
            titles,
            head,
            preamble,
            records: Records::new(whole, delimiter, line),
            is_marked,
            met_windows_1252: Cell::new(false),
        };
        sheet
            .records
            .advance()
            .map_err(|flaw| sheet.explain(flaw))?;
        Ok(sheet)
    }

    /// The index of the one column called `key`.
    pub fn column(&self, key: &str) -> Result<Option<usize>, ReportError> {
        let mut found = (0..self.keys.len()).filter(|&index| self.keys[index] == key);
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                let problem = format!("column {} has this name too; rename one", first + 1);
                Err(self.error(second, problem))
            }
            (first, _) => Ok(first),
        }
    }

    /// The header and the first rows, to be looked at before they are read.
    pub fn preview(&self) -> Records<&[u8]> {
        // The head may end within a row, and half a number would mislead.
        let end = self.head.iter().rposition(|byte| b"\r\n".contains(byte));
        let end = end.filter(|_| self.head.len() + self.preamble.len() == CHUNK);
        let rows = &self.head[..end.unwrap_or(self.head.len())];
        Records::new(rows, self.delimiter, 1)
    }

    pub fn above_header(&self) -> Records<&[u8]> {
        Records::new(&self.preamble, self.delimiter, 1)
    }

    /// Whether the row is the header over again, as in files that were joined end to end.
    pub fn repeats_header(&self) -> bool {
        let mut keys = self.keys.iter().enumerate();
        keys.all(|(index, key)| key_of(&decode(&self.records.cell(index))) == *key)
    }

    /// A cell of the current row.
    pub fn text(&self, column: usize) -> Result<String, ReportError> {
        let bytes = self.records.cell(column);
        if str::from_utf8(&bytes).is_err() {
            if self.is_marked {
                return Err(self.error(column, "these bytes are not text; save it as UTF-8"));
            }
            self.met_windows_1252.set(true);
        }
        Ok(decode(&bytes).trim().replace("\r\n", "\n"))
    }

    /// An error at a cell of the current row.
    pub fn error(&self, column: usize, problem: impl Into<String>) -> ReportError {
        self.error_on(self.records.line, column, problem)
    }

    pub fn error_on(&self, line: u64, column: usize, problem: impl Into<String>) -> ReportError {
        let mut place = format!(", line {line}, column {}", column + 1);
        if let Some(title) = self.titles.get(column).filter(|title| !title.is_empty()) {
            place += &format!(" ({})", title.escape_debug());
        }
        ReportError::at(self.path, place, problem)
    }

    pub fn explain(&self, flaw: Flaw) -> ReportError {
        match flaw {
            Flaw::Io(cause) => ReportError::reading(self.path)(cause),
            Flaw::UnclosedQuote(column) | Flaw::TextAfterQuote(column) => {
                self.error(column, flaw.to_string())
            }
            Flaw::TooLong => self.error(0, flaw.to_string()),
        }
    }
}

/// The file with no byte-order mark, and as UTF-8 if it was UTF-16. Says whether it was marked.
fn as_bytes(path: &Path) -> std::io::Result<(Box<dyn Read>, bool)> {
    let mut file = File::open(path)?;
    let mut start = Vec::new();
    file.by_ref().take(3).read_to_end(&mut start)?;
    let (encoding, mark) = crate::text::shown_encoding(&start).unwrap_or((UTF_8, 0));
    let bytes = Cursor::new(start.split_off(mark)).chain(file);
    if encoding == UTF_8 {
        return Ok((Box::new(bytes), mark > 0));
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok((
        Box::new(decoder.encoding(Some(encoding)).build(bytes)),
        true,
    ))
}
