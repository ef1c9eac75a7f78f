//! Splitting CSV into records and cells.
//!
//! The `csv` crate never finds fault with quoting: a stray `"` would swallow the rows after it in
//! silence. Nor does it tell a last row that is whole from one that is still being written.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::WINDOWS_1252;

/// How much is read at a time, and so how much of a file's start is there to be examined.
pub const CHUNK: usize = 1 << 20;

/// A record longer than this is taken for a quote that was never closed.
const LONGEST_RECORD: usize = 16 << 20;

/// Why a record cannot be split.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Io(io::Error),
    /// In the cell with this index.
    #[error("this quote is never closed")]
    UnclosedQuote(usize),
    #[error("text follows the closing quote; a quote within a cell is written twice")]
    TextAfterQuote(usize),
    #[error("this row is over the limit of {} MiB", LONGEST_RECORD >> 20)]
    TooLong,
}

/// Where a cell lies in the buffer, less its quotes.
#[derive(Clone, Debug)]
struct Span {
    bytes: Range<usize>,
    has_doubled_quotes: bool,
}

/// A cursor over the records of a stream.
pub struct Records<R> {
    input: R,
    buffer: Vec<u8>,
    is_exhausted: bool,
    delimiter: u8,
    /// Where the next record starts, and on which line.
    next: (usize, u64),
    cells: Vec<Span>,
    /// The line that the current record starts on.
    pub line: u64,
    /// Whether the current record has its line end.
    pub is_terminated: bool,
}

impl<R: Read> Records<R> {
    pub fn new(input: R, delimiter: u8, first_line: u64) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            is_exhausted: false,
            delimiter,
            next: (0, first_line),
            cells: Vec::new(),
            line: first_line,
            is_terminated: true,
        }
    }

    /// Moves to the next record, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, Flaw> {
        self.line = self.next.1;
        loop {
            let split = self.split();
            // What touches the end of the buffer may go on beyond it, if only by the LF of a CRLF.
            let may_go_on = match split {
                Ok((end, _)) => end == self.buffer.len(),
                Err(ref flaw) => matches!(flaw, Flaw::UnclosedQuote(_)),
            };
            if !may_go_on || self.is_exhausted {
                let start = self.next.0;
                self.next = split?;
                return Ok(self.next.0 > start);
            }
            if self.buffer.len() - self.next.0 > LONGEST_RECORD {
                return Err(split.err().unwrap_or(Flaw::TooLong));
            }
            self.buffer.drain(..self.next.0);
            self.next.0 = 0;
            let mut chunk = self.input.by_ref().take(CHUNK as u64);
            self.is_exhausted = chunk.read_to_end(&mut self.buffer).map_err(Flaw::Io)? < CHUNK;
        }
    }

    /// Moves to the next record that holds anything, and says whether there was one.
    pub fn next_row(&mut self) -> Result<bool, Flaw> {
        while self.advance()? {
            if !self.is_decoration() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A blank, the rule of a table, a Markdown fence, or the Ctrl-Z with which DOS ends a file.
    fn is_decoration(&self) -> bool {
        let is_rule = |index| {
            self.cell(index)
                .iter()
                .all(|byte| b"-=+:| \x1A".contains(byte))
        };
        let is_fence = || {
            matches!(
                *self.cell(0),
                [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..]
            )
        };
        (0..self.len()).all(is_rule) || self.len() == 1 && is_fence()
    }

    /// Finds the cells of the next record. Returns where the one after it starts, and its line.
    fn split(&mut self) -> Result<(usize, u64), Flaw> {
        let (bytes, delimiter) = (self.buffer.as_slice(), self.delimiter);
        let (mut at, mut line) = self.next;
        let past_spaces = |at: usize| at + bytes[at..].iter().take_while(|&&b| b == b' ').count();
        let ends_cell = |byte: &u8| *byte == delimiter || *byte == b'\n' || *byte == b'\r';
        self.cells.clear();
        loop {
            let first = past_spaces(at);
            let span = if bytes.get(first) == Some(&b'"') {
                let unclosed = Flaw::UnclosedQuote(self.cells.len());
                let span = quoted(bytes, first + 1, &mut line).ok_or(unclosed)?;
                at = past_spaces(span.bytes.end + 1);
                span
            } else {
                let rest = &bytes[first..];
                at = first + rest.iter().position(ends_cell).unwrap_or(rest.len());
                Span {
                    bytes: first..at,
                    has_doubled_quotes: false,
                }
            };
            self.cells.push(span);
            self.is_terminated = at < bytes.len();
            match bytes[at..] {
                [byte, ..] if byte == delimiter => at += 1,
                [b'\r', b'\n', ..] => return Ok((at + 2, line + 1)),
                [b'\r' | b'\n', ..] => return Ok((at + 1, line + 1)),
                [] => return Ok((at, line)),
                _ => return Err(Flaw::TextAfterQuote(self.cells.len() - 1)),
            }
        }
    }

    /// What has been read of the record that could not be split.
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.next.0..]
    }

    /// The number of cells in the current record.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// A cell without the spaces around it. Those beyond the record's end are empty.
    #[inline]
    pub fn cell(&self, index: usize) -> Cow<'_, [u8]> {
        let Some(span) = self.cells.get(index) else {
            return Cow::Borrowed(&[]);
        };
        let bytes = self.buffer[span.bytes.clone()].trim_ascii();
        if !span.has_doubled_quotes {
            return Cow::Borrowed(bytes);
        }
        let mut is_second = true;
        let keep = |byte: &u8| {
            is_second ^= *byte == b'"';
            *byte != b'"' || is_second
        };
        bytes.iter().copied().filter(keep).collect()
    }
}

/// The cell whose text starts at `start`, up to its closing quote.
fn quoted(bytes: &[u8], start: usize, line: &mut u64) -> Option<Span> {
    let (mut at, mut has_doubled_quotes) = (start, false);
    loop {
        let is_special = |byte: &u8| matches!(byte, b'"' | b'\n' | b'\r');
        at += bytes[at..].iter().position(is_special)?;
        match bytes[at..] {
            [b'"', b'"', ..] => (at, has_doubled_quotes) = (at + 2, true),
            [b'\r', b'\n', ..] => (at, *line) = (at + 2, *line + 1),
            [b'\r' | b'\n', ..] => (at, *line) = (at + 1, *line + 1),
            _ => {
                return Some(Span {
                    bytes: start..at,
                    has_doubled_quotes,
                });
            }
        }
    }
}

/// UTF-8, or failing that the code page of Western Windows.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}
