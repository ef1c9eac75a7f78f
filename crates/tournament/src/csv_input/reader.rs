//! Reads a stream row by row, and has the csv crate split each row into cells.
//!
//! The crate is given one row at a time because it never rejects quoting. Given a whole file, it
//! lets a stray `"` swallow the rows after it, up to any length, and it cannot tell a whole last
//! row from one that a crash cut short.

use std::io::{self, BufRead, Cursor, SeekFrom};

use csv::{ByteRecord, Position, StringRecord};

use super::error::RowFault;

/// Far more than the longest names and detail make.
const LONGEST_STRICT_ROW: usize = 64 << 10;
const LONGEST_LENIENT_ROW: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// As a run writes: commas, and one row on each line, which ends in LF.
    Strict,
    /// Any line ends, line breaks within quotes, and spaces around cells.
    Lenient { delimiter: u8 },
}

impl Syntax {
    fn delimiter(self) -> u8 {
        match self {
            Self::Strict => b',',
            Self::Lenient { delimiter } => delimiter,
        }
    }
}

pub(super) struct CsvReader<'a> {
    input: Box<dyn BufRead + 'a>,
    syntax: Syntax,
    parser: csv::Reader<Cursor<Vec<u8>>>,
    next_line: u64,
    /// The line that the current row starts on.
    pub line: u64,
    /// Where the next row starts, in bytes.
    pub position: u64,
    /// The current row as it is in the file, or its start if it is too long.
    pub raw: Vec<u8>,
    /// Whether the current row has its line end.
    pub is_terminated: bool,
    /// The cells of the current row, unless it has a fault.
    pub cells: StringRecord,
}

impl<'a> CsvReader<'a> {
    pub fn new(input: Box<dyn BufRead + 'a>, syntax: Syntax, first_line: u64) -> Self {
        let mut parser = csv::ReaderBuilder::new()
            .delimiter(syntax.delimiter())
            .flexible(true)
            .from_reader(Cursor::default());
        // Otherwise it would keep the first row for itself.
        parser.set_byte_headers(ByteRecord::new());
        Self {
            input,
            syntax,
            parser,
            next_line: first_line,
            line: first_line,
            position: 0,
            raw: Vec::new(),
            is_terminated: true,
            cells: StringRecord::new(),
        }
    }

    /// Moves to the next row, which may be blank. `None` at the end of the input.
    pub fn advance(&mut self) -> io::Result<Option<Result<(), RowFault>>> {
        self.line = self.next_line;
        self.raw.clear();
        if !self.append_line()? {
            return Ok(None);
        }
        let mut parsed = self.parse();
        if self.syntax == Syntax::Strict {
            return Ok(Some(parsed));
        }
        if let Err(RowFault::UnclosedQuote { .. }) = parsed
            && self.append_lines_to_closing_quote()?
        {
            parsed = self.parse();
        }
        // Trimming allocates, and few rows need it.
        if has_padded_cell(&self.cells) {
            self.cells.trim();
        }
        Ok(Some(parsed))
    }

    fn longest_row(&self) -> usize {
        match self.syntax {
            Syntax::Strict => LONGEST_STRICT_ROW,
            Syntax::Lenient { .. } => LONGEST_LENIENT_ROW,
        }
    }

    /// Adds a line to `raw`, and says whether there was one. Keeps one byte beyond the limit.
    fn append_line(&mut self) -> io::Result<bool> {
        let (start, limit) = (self.position, self.longest_row() + 1);
        let is_strict = self.syntax == Syntax::Strict;
        let other_end = if is_strict { b'\n' } else { b'\r' };
        self.is_terminated = false;
        while !self.is_terminated {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                break;
            }
            let end = memchr::memchr2(b'\n', other_end, buffer);
            let length = end.map_or(buffer.len(), |end| end + 1);
            let room = limit.saturating_sub(self.raw.len());
            self.raw.extend_from_slice(&buffer[..length.min(room)]);
            let is_at_cr = end.is_some_and(|end| buffer[end] == b'\r');
            self.input.consume(length);
            self.position += length as u64;
            self.is_terminated = end.is_some();
            if is_at_cr && self.input.fill_buf()?.starts_with(b"\n") {
                self.raw.push(b'\n');
                self.input.consume(1);
                self.position += 1;
            }
        }
        self.next_line += 1;
        Ok(self.position > start)
    }

    /// Says whether the quote was closed. Quotes within a cell come in pairs, so it closes on the
    /// first line that has an odd number of them.
    fn append_lines_to_closing_quote(&mut self) -> io::Result<bool> {
        loop {
            let start = self.raw.len();
            if start > self.longest_row() || !self.append_line()? {
                return Ok(false);
            }
            if memchr::memchr_iter(b'"', &self.raw[start..]).count() % 2 == 1 {
                return Ok(true);
            }
        }
    }

    fn parse(&mut self) -> Result<(), RowFault> {
        if self.raw.len() > self.longest_row() {
            return Err(RowFault::TooLong);
        }
        let input = self.parser.get_mut().get_mut();
        input.clear();
        let quoting = copy_checking_quotes(&self.raw, self.syntax.delimiter(), input);
        let length = input.trim_ascii_end().len() as u64;

        let rewound = self.parser.seek_raw(SeekFrom::Start(0), Position::new());
        rewound.expect("a cursor can always seek to its start");
        self.parser.read_record(&mut self.cells).map_err(|error| {
            let column = match error.kind() {
                csv::ErrorKind::Utf8 { err, .. } => err.field(),
                _ => 0,
            };
            RowFault::NotUtf8 { column }
        })?;
        let column = self.cells.len().saturating_sub(1);
        match quoting {
            _ if self.parser.position().byte() < length => Err(RowFault::CarriageReturn),
            Quoting::Sound => Ok(()),
            Quoting::Unclosed => Err(RowFault::UnclosedQuote { column }),
            Quoting::TextAfterQuote => Err(RowFault::TextAfterQuote { column }),
        }
    }
}

fn has_padded_cell(cells: &StringRecord) -> bool {
    let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    let mut columns = cells.as_byte_record().iter().enumerate();
    columns.any(|(column, bytes)| {
        !(is_plain(bytes.first()) && is_plain(bytes.last()))
            && cells[column].trim().len() < bytes.len()
    })
}

enum Quoting {
    Sound,
    Unclosed,
    TextAfterQuote,
}

/// Copies a row as far as its first badly quoted cell. Leaves out the spaces before opening quotes,
/// because in `a, "b, c"` the csv crate would take the quotes for text.
fn copy_checking_quotes(row: &[u8], delimiter: u8, copy: &mut Vec<u8>) -> Quoting {
    let is_not_space = |byte: &u8| *byte != b' ';
    let (mut quotes, mut copied) = (memchr::memchr_iter(b'"', row), 0);
    while let Some(opening) = quotes.next() {
        let before = row[..opening].iter().rposition(is_not_space);
        if before.is_some_and(|before| row[before] != delimiter) {
            // Within an unquoted cell, as in `5" disk`, a quote is text.
            continue;
        }
        copy.extend_from_slice(&row[copied..before.map_or(0, |before| before + 1)]);
        copied = loop {
            match quotes.next() {
                Some(quote) if row.get(quote + 1) == Some(&b'"') => quotes.next(),
                Some(closing) => break closing + 1,
                None => return Quoting::Unclosed,
            };
        };
        copy.extend_from_slice(&row[opening..copied]);
        let after = row[copied..].iter().copied().find(is_not_space);
        if after.is_some_and(|after| ![delimiter, b'\r', b'\n'].contains(&after)) {
            return Quoting::TextAfterQuote;
        }
    }
    copy.extend_from_slice(&row[copied..]);
    Quoting::Sound
}
