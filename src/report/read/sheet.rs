//! A CSV file in any dialect: its encoding, its delimiter, its header, and the shape of its rows.

use std::borrow::Cow;
use std::cell::Cell;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::records::{CHUNK, Flaw, Records};
use crate::report::ReportError;
use crate::sys;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// How far down the header is looked for.
const MOST_TITLE_LINES: usize = 100;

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

        let (offset, line, delimiter, titles) = find_header(&head, required)
            .ok_or_else(|| ReportError::whole_file(path, why_no_header(&head, required)))?;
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
        sheet.next_row().map_err(|flaw| sheet.explain(flaw))?;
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

    /// Moves to the next row that holds anything, and says whether there was one.
    pub fn next_row(&mut self) -> Result<bool, Flaw> {
        while self.records.advance()? {
            // DOS ends a file with Ctrl-Z.
            let is_blank = |index| matches!(*self.records.cell(index), [] | [0x1A]);
            if !(0..self.records.len()).all(is_blank) {
                return Ok(true);
            }
        }
        Ok(false)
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
            Flaw::UnclosedQuote(column) => self.error(column, "this quote is never closed"),
            Flaw::TextAfterQuote(column) => self.error(
                column,
                "text follows the closing quote; a quote within a cell is written twice",
            ),
            Flaw::TooLong => self.error(0, "this row is over the limit of 16 MiB"),
        }
    }
}

/// The file with no byte-order mark, and as UTF-8 if it was UTF-16. Says whether it was marked.
fn as_bytes(path: &Path) -> std::io::Result<(Box<dyn Read>, bool)> {
    let mut file = File::open(path)?;
    let mut start = Vec::new();
    file.by_ref().take(3).read_to_end(&mut start)?;
    let (encoding, mark) = sys::shown_encoding(&start).unwrap_or((UTF_8, 0));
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

/// UTF-8, or failing that the code page of Western Windows.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}

/// `Max Tile`, `max-tile` and `maxTile` as `max_tile`, and `Player (ms)` as `player_ms`.
pub(super) fn key_of(title: &str) -> String {
    let (mut key, mut previous) = (String::new(), ' ');
    for character in title.chars() {
        if character.is_alphanumeric() {
            let starts_word =
                !previous.is_alphanumeric() || previous.is_lowercase() && character.is_uppercase();
            key.extend((starts_word && !key.is_empty()).then_some('_'));
            key.extend(character.to_lowercase());
        }
        previous = character;
    }
    key
}

/// Each way to read each of the first lines: its offset, its number, the delimiter and the cells.
fn candidates(head: &[u8]) -> impl Iterator<Item = (usize, u64, u8, Vec<String>)> {
    let starts_line = |&at: &usize| match head[..at].last() {
        Some(b'\r') => head[at] != b'\n',
        before => before.is_none_or(|&byte| byte == b'\n'),
    };
    let starts = (0..head.len()).filter(starts_line).take(MOST_TITLE_LINES);
    starts.zip(1..).flat_map(move |(offset, line)| {
        DELIMITERS.into_iter().filter_map(move |delimiter| {
            let mut records = Records::new(&head[offset..], delimiter, line);
            records.advance().ok()?;
            let title = |index| decode(&records.cell(index)).trim().to_owned();
            let titles = (0..records.len()).map(title).collect();
            Some((offset, line, delimiter, titles))
        })
    })
}

fn has_column(titles: &[String], key: &str) -> bool {
    titles.iter().any(|title| key_of(title) == key)
}

fn find_header(head: &[u8], required: &[&str]) -> Option<(usize, u64, u8, Vec<String>)> {
    candidates(head).find(|(.., titles)| required.iter().all(|key| has_column(titles, key)))
}

fn why_no_header(head: &[u8], required: &[&str]) -> String {
    if head.trim_ascii().is_empty() {
        return "the file is empty".to_owned();
    }
    if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xD0\xCF\x11\xE0") {
        return "this is a workbook or an archive; save the sheet as CSV".to_owned();
    }
    if head.starts_with(b"\x1F\x8B") {
        return "this is compressed; unpack it first".to_owned();
    }
    let nearly = candidates(head).find_map(|(_, line, _, titles)| {
        let (found, missing): (Vec<&str>, Vec<&str>) =
            required.iter().partition(|key| has_column(&titles, key));
        let (found, missing) = (found.first()?, missing.first()?);
        Some(format!(
            "line {line} has a `{found}` column, but no `{missing}`"
        ))
    });
    nearly.unwrap_or_else(|| {
        let columns = required.join("` and `");
        format!("expected a header that names the columns `{columns}`, on line 1 or below a title")
    })
}
