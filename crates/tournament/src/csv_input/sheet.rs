//! A CSV as a spreadsheet or a person saved it: in any encoding, with any usual delimiter, below a
//! title, or as a Markdown table.

use std::cmp::Reverse;
use std::io::{BufRead, BufReader, Cursor, Read};

use csv::StringRecord;

use super::error::{CsvError, HeaderError, RowFault};
use super::reader::{CsvReader, Syntax};
use super::row::CsvRow;
use crate::text::{self, GuessedEncoding};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// How far down the header is looked for.
const MOST_TITLE_LINES: usize = 100;

/// How much of a file's start is kept, to find the header in and to preview.
const HEAD_BYTES: usize = 1 << 20;

/// Streams the rows below the header. Cells come without the spaces around them.
pub struct Sheet {
    reader: CsvReader<'static>,
    header: Header,
    head: Vec<u8>,
    guessed_encoding: Option<GuessedEncoding>,
}

#[derive(Clone)]
struct Header {
    /// Where it starts, in bytes.
    offset: usize,
    line: u64,
    delimiter: u8,
    titles: StringRecord,
    /// The titles in snake case.
    keys: StringRecord,
    /// The first column that has a title.
    titled_column: usize,
}

impl Sheet {
    /// The header is the first line that names every `required` column, in any case and with any
    /// punctuation: `Max Tile` for `max_tile`.
    pub fn open(
        input: impl Read + 'static,
        required: &'static [&'static str],
    ) -> Result<Self, CsvError> {
        Self::open_boxed(Box::new(input), &|head| {
            Header::with_columns(head, required)
        })
    }

    /// The header is the first line with the highest `rank`, which is given the cells of a line
    /// that are not empty, in snake case. A rank of `usize::MAX` ends the search.
    pub(crate) fn open_by_rank(
        input: impl Read + 'static,
        rank: &dyn Fn(&[&str]) -> usize,
    ) -> Result<Self, CsvError> {
        Self::open_boxed(Box::new(input), &|head| Header::by_rank(head, rank))
    }

    fn open_boxed(
        input: Box<dyn Read>,
        find_header: &dyn Fn(&[u8]) -> Result<Header, HeaderError>,
    ) -> Result<Self, CsvError> {
        let (mut input, guessed_encoding) = text::decode_stream(input)?;
        let mut head = Vec::new();
        (input.by_ref().take(HEAD_BYTES as u64)).read_to_end(&mut head)?;
        let header = find_header(&head)?;
        let rest = Cursor::new(head[header.offset..].to_vec()).chain(input);
        let mut reader = header.reader(BufReader::with_capacity(1 << 16, rest), header.line);
        // The header itself, which is known to be sound.
        reader.advance()?;
        Ok(Self {
            reader,
            header,
            head,
            guessed_encoding,
        })
    }

    /// `Some` if the file is not Unicode, which deserves a warning.
    pub fn guessed_encoding(&self) -> Option<GuessedEncoding> {
        self.guessed_encoding
    }

    pub fn delimiter(&self) -> u8 {
        self.header.delimiter
    }

    /// The names of the columns, as they are written.
    pub fn header(&self) -> CsvRow<'_> {
        self.header.row(self.header.line, &self.header.titles)
    }

    /// The index of the column whose title in snake case is `key`. It is an error if two are.
    pub fn column(&self, key: &str) -> Result<Option<usize>, CsvError> {
        let keys = &self.header.keys;
        let mut found = (0..keys.len()).filter(|&column| keys[column] == *key);
        match (found.next(), found.next()) {
            (Some(first), Some(column)) => {
                let fault = RowFault::RepeatedTitle { first, column };
                Err(self.header().error(fault))
            }
            (only, _) => Ok(only),
        }
    }

    /// Skips rows that hold no data, and the header where it recurs in files that were joined.
    pub fn next_row(&mut self) -> Result<Option<CsvRow<'_>>, CsvError> {
        while let Some(parsed) = self.reader.advance()? {
            let (line, cells) = (self.reader.line, &self.reader.cells);
            parsed.map_err(|fault| self.header.row(line, cells).error(fault))?;
            if !is_decoration(cells) && !self.header.is_repeated_in(cells) {
                return Ok(Some(self.header.row(line, &self.reader.cells)));
            }
        }
        Ok(None)
    }

    /// As `next_row`, for a file that a run may be writing: a last row that is cut short ends the
    /// rows, and its line is put in `torn_line`.
    pub fn next_whole_row(
        &mut self,
        torn_line: &mut Option<u64>,
    ) -> Result<Option<CsvRow<'_>>, CsvError> {
        let read = self.next_row().map(|row| row.map(CsvRow::width));
        let (reader, width) = (&self.reader, self.header.titles.len());
        let is_cut_short = !reader.is_terminated && !reader.raw.ends_with(b"\n");
        let is_torn = match &read {
            Ok(cells) => cells.is_some_and(|cells| cells < width) && is_cut_short,
            Err(CsvError::Row { fault, .. }) if is_cut_short => match *fault {
                RowFault::NotUtf8 { .. } => true,
                // Only the last column may span lines. Elsewhere, the quote has swallowed rows.
                RowFault::UnclosedQuote { column } => {
                    column + 1 == width || !reader.raw.contains(&b'\n')
                }
                _ => false,
            },
            Err(_) => false,
        };
        if is_torn {
            *torn_line = Some(reader.line);
            return Ok(None);
        }
        Ok(read?.map(|_| self.header.row(reader.line, &reader.cells)))
    }

    /// The rows above the header. Usually they are a title, but sorting a sheet can move its
    /// header down among the data.
    pub fn rows_above_header(&self) -> Self {
        self.part(&self.head[..self.header.offset], 1)
    }

    /// The first rows, to look at before they are read.
    pub fn preview(&self) -> Self {
        let mut rows = &self.head[self.header.offset..];
        if !self.is_preview_whole() {
            // The head may end within a row, and half a number would mislead.
            let end = memchr::memrchr2(b'\r', b'\n', rows);
            rows = &rows[..end.unwrap_or(0)];
        }
        self.part(rows, self.header.line)
    }

    pub(crate) fn is_preview_whole(&self) -> bool {
        self.head.len() < HEAD_BYTES
    }

    fn part(&self, text: &[u8], first_line: u64) -> Self {
        Self {
            reader: self.header.reader(Cursor::new(text.to_vec()), first_line),
            header: self.header.clone(),
            head: Vec::new(),
            guessed_encoding: None,
        }
    }
}

impl Header {
    fn with_columns(head: &[u8], required: &'static [&'static str]) -> Result<Self, HeaderError> {
        let mut error = HeaderError::NotFound { required };
        for header in Self::candidates(head) {
            let has = |key: &&str| header.keys.iter().any(|own| own == *key);
            let (found, missing): (Vec<&str>, Vec<&str>) = required.iter().copied().partition(has);
            let Some(missing) = missing.first() else {
                return Ok(header);
            };
            if let (HeaderError::NotFound { .. }, Some(found)) = (&error, found.first()) {
                let line = header.line;
                error = HeaderError::MissingColumn {
                    line,
                    found,
                    missing,
                };
            }
        }
        Err(no_table_in(head).unwrap_or(error))
    }

    fn by_rank(head: &[u8], rank: &dyn Fn(&[&str]) -> usize) -> Result<Self, HeaderError> {
        let mut best = None;
        for header in Self::candidates(head) {
            let keys: Vec<_> = header.keys.iter().filter(|key| !key.is_empty()).collect();
            // Within one line, the delimiter that makes the most cells wins.
            let order = (rank(&keys), Reverse(header.line), header.keys.len());
            if order.0 == usize::MAX {
                return Ok(header);
            } else if best.as_ref().is_none_or(|(best, _)| order > *best) {
                best = Some((order, header));
            }
        }
        match (no_table_in(head), best) {
            (None, Some((_, header))) => Ok(header),
            (error, _) => Err(error.unwrap_or(HeaderError::NoTitles)),
        }
    }

    /// Each of the first lines, split by each delimiter, if it has a letter or a digit.
    fn candidates(head: &[u8]) -> impl Iterator<Item = Self> {
        let ends = memchr::memchr2_iter(b'\n', b'\r', head);
        let ends = ends.filter(|&end| !head[end..].starts_with(b"\r\n"));
        let starts = [0].into_iter().chain(ends.map(|end| end + 1));
        let lines = starts.take(MOST_TITLE_LINES).zip(1..);
        lines.flat_map(move |(offset, line)| {
            DELIMITERS.into_iter().filter_map(move |delimiter| {
                let syntax = Syntax::Lenient { delimiter };
                let mut reader = CsvReader::new(Box::new(&head[offset..]), syntax, line);
                reader.advance().ok()??.ok()?;
                let keys: StringRecord = reader.cells.iter().map(snake_case).collect();
                let titled_column = keys.iter().position(|key| !key.is_empty())?;
                Some(Self {
                    titled_column,
                    offset,
                    line,
                    delimiter,
                    keys,
                    titles: reader.cells,
                })
            })
        })
    }

    fn reader(&self, input: impl BufRead + 'static, first_line: u64) -> CsvReader<'static> {
        let delimiter = self.delimiter;
        CsvReader::new(Box::new(input), Syntax::Lenient { delimiter }, first_line)
    }

    fn row<'a>(&'a self, line: u64, cells: &'a StringRecord) -> CsvRow<'a> {
        CsvRow {
            line,
            cells,
            titles: &self.titles,
            keys: &self.keys,
        }
    }

    fn is_repeated_in(&self, cells: &StringRecord) -> bool {
        let cell = |column| cells.get(column).unwrap_or_default();
        let mut keys = self.keys.iter().enumerate();
        // The first test is quick, and nearly every row fails it.
        letters(cell(self.titled_column)).eq(letters(&self.titles[self.titled_column]))
            && keys.all(|(column, key)| snake_case(cell(column)) == key)
    }
}

fn letters(text: &str) -> impl Iterator<Item = u8> {
    (text.bytes().filter(u8::is_ascii_alphanumeric)).map(|letter| letter.to_ascii_lowercase())
}

/// Why a file that starts with `head` can hold no table at all.
fn no_table_in(head: &[u8]) -> Option<HeaderError> {
    match head {
        _ if head.trim_ascii().is_empty() => Some(HeaderError::Empty),
        [b'P', b'K', 3, 4, ..] => Some(HeaderError::Workbook),
        [0x1F, ..] => Some(HeaderError::Compressed),
        _ => head.contains(&0).then_some(HeaderError::NotText),
    }
}

/// A blank row, the rule of a table, a Markdown fence, or the Ctrl-Z with which DOS ends a file.
fn is_decoration(cells: &StringRecord) -> bool {
    let text = cells.as_slice();
    text.bytes().all(|byte| b"-=+:| \x1A".contains(&byte))
        || cells.len() == 1 && (text.starts_with("```") || text.starts_with("~~~"))
}

/// `Max Tile`, `max-tile` and `maxTile` as `max_tile`, and `Player (ms)` as `player_ms`.
pub(crate) fn snake_case(title: &str) -> String {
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
