//! The CSVs that a run appends to, read exactly as it writes them. Their rows never hold a line
//! break, so a row that a crash tore damages only its own line.

use std::fs::File;
use std::io::{self, BufReader};
use std::ops::Range;
use std::path::Path;

use csv::StringRecord;

use super::error::{CsvError, HeaderError, RowFault};
use super::reader::{CsvReader, Syntax};
use super::row::CsvRow;

/// Streams the lines below the header.
pub(crate) struct StrictCsv {
    reader: CsvReader<'static>,
    header: StringRecord,
}

pub(crate) struct Line<'a> {
    /// From 1.
    pub number: u64,
    /// Its bytes in the file, with the line end.
    pub span: Range<u64>,
    pub content: LineContent<'a>,
}

pub(crate) enum LineContent<'a> {
    /// It has as many cells as the header.
    Row(CsvRow<'a>),
    /// What a crash leaves: a last line with no end, or zeros where data never reached the disk.
    Torn,
    /// Damage that no crash explains. The lines after it can still be read.
    Malformed(RowFault),
}

impl StrictCsv {
    /// Opens the file, and has `read_header` make sense of its titles. `usual` is a header that it
    /// accepts. `None` if there is no file, or only part of a header.
    pub fn open<T>(
        path: &Path,
        usual: &str,
        read_header: impl FnOnce(&[&str]) -> Option<T>,
    ) -> Result<Option<(Self, T)>, CsvError> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => BufReader::with_capacity(1 << 16, opened?),
        };
        let mut csv = Self {
            reader: CsvReader::new(Box::new(file), Syntax::Strict, 1),
            header: StringRecord::new(),
        };
        // There is no header yet, so a sound line has the wrong width.
        let first = csv.next_line()?.map(|line| line.content);
        let is_sound = matches!(first, Some(LineContent::Malformed(RowFault::Width { .. })));
        csv.header = csv.reader.cells.clone();
        let titles = Vec::from_iter(&csv.header);
        match read_header(&titles).filter(|_| is_sound) {
            Some(meaning) => Ok(Some((csv, meaning))),
            None if usual.as_bytes().starts_with(&csv.reader.raw) => Ok(None),
            None => {
                let expected = usual.to_owned();
                Err(HeaderError::Changed { expected }.into())
            }
        }
    }

    /// Where the next line starts, in bytes.
    pub fn position(&self) -> u64 {
        self.reader.position
    }

    /// Skips blank lines.
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        let (start, parsed) = loop {
            let start = self.reader.position;
            match self.reader.advance()? {
                None => return Ok(None),
                Some(Ok(())) if self.reader.raw.trim_ascii().is_empty() => {}
                Some(parsed) => break (start, parsed),
            }
        };
        let reader = &self.reader;
        let (expected, found) = (self.header.len(), reader.cells.len());
        let content = match parsed {
            _ if reader.raw.contains(&0) => LineContent::Torn,
            Err(RowFault::TooLong) => LineContent::Malformed(RowFault::TooLong),
            _ if !reader.is_terminated => LineContent::Torn,
            Err(fault) => LineContent::Malformed(fault),
            Ok(()) if found != expected => {
                LineContent::Malformed(RowFault::Width { expected, found })
            }
            Ok(()) => LineContent::Row(CsvRow {
                line: reader.line,
                cells: &reader.cells,
                titles: &self.header,
                keys: &self.header,
            }),
        };
        Ok(Some(Line {
            number: reader.line,
            span: start..reader.position,
            content,
        }))
    }
}
