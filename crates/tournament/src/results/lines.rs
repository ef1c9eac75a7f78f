//! A strict reader of the CSVs that a run adds to. Their rows never hold a line break, so a row
//! that a crash tore spoils only its own line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};

use super::ReadError;

/// Far more than the longest names and detail make.
const LONGEST_LINE: u64 = 1 << 16;

pub(super) struct CsvLines {
    path: PathBuf,
    file: BufReader<File>,
    parser: csv_core::Reader,
    line: Vec<u8>,
    /// The line's fields, unquoted and end to end.
    text: Vec<u8>,
    ends: Vec<usize>,
    columns: usize,
    /// The number of the last line that was read, from 1.
    number: u64,
    /// Where the next line starts.
    position: u64,
}

pub(super) struct Line<'a> {
    pub number: u64,
    pub span: Range<u64>,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Fields(Fields<'a>),
    /// What a crash leaves: a last line with no end, or zeros where data never reached the disk.
    Torn,
    /// What no crash leaves. Holds words for what is wrong.
    Malformed(String),
}

#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    text: &'a str,
    ends: &'a [usize],
}

impl Index<usize> for Fields<'_> {
    type Output = str;

    fn index(&self, column: usize) -> &str {
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text.get(start..self.ends[column]).unwrap_or_default()
    }
}

impl CsvLines {
    /// Opens the file and reads its header. `None` if there is no file, or only part of a header.
    pub fn open(path: &Path, header: &[&str]) -> Result<Option<Self>, ReadError> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(ReadError::io(path))?,
        };
        let mut lines = Self {
            path: path.to_owned(),
            file: BufReader::with_capacity(1 << 16, file),
            parser: csv_core::Reader::new(),
            line: Vec::new(),
            text: vec![0; LONGEST_LINE as usize],
            ends: vec![0; header.len() + 1],
            columns: header.len(),
            number: 0,
            position: 0,
        };
        let is_ours = matches!(
            lines.next_line()?,
            Some(Line { content: Content::Fields(fields), .. })
                if header.iter().enumerate().all(|(column, name)| fields[column] == **name)
        );
        let expected = header.join(",");
        if is_ours {
            Ok(Some(lines))
        } else if expected.as_bytes().starts_with(&lines.line) {
            Ok(None)
        } else {
            Err(ReadError::malformed(
                path,
                format!(
                    "its first line is not `{expected}` in UTF-8; if a spreadsheet has saved it, only `report` can read it"
                ),
            ))
        }
    }

    /// Where the next line starts.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Passes over blank lines.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let (start, is_too_long) = loop {
            let start = self.position;
            let is_too_long = self.read_line().map_err(ReadError::io(&self.path))?;
            if self.line.is_empty() {
                return Ok(None);
            }
            if !self.line.trim_ascii().is_empty() {
                break (start, is_too_long);
            }
        };
        let (number, span) = (self.number, start..self.position);
        let content = if self.line.contains(&0) || !(is_too_long || self.line.ends_with(b"\n")) {
            Content::Torn
        } else if is_too_long {
            Content::Malformed("the line is too long to be a row".to_owned())
        } else {
            self.split()
                .map_or_else(Content::Malformed, Content::Fields)
        };
        Ok(Some(Line {
            number,
            span,
            content,
        }))
    }

    /// Returns whether the line was too long, in which case only its start is kept.
    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        self.number += 1;
        let read = self
            .file
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut self.line)? as u64;
        self.position += read;
        let is_too_long = read == LONGEST_LINE && !self.line.ends_with(b"\n");
        if is_too_long {
            self.position += self.file.skip_until(b'\n')? as u64;
        }
        Ok(is_too_long)
    }

    fn split(&mut self) -> Result<Fields<'_>, String> {
        use csv_core::ReadRecordResult::{InputEmpty, Record};
        self.parser.reset();
        let (result, read, written, count) =
            self.parser
                .read_record(&self.line, &mut self.text, &mut self.ends);
        let columns = self.columns;
        match result {
            Record if count == columns && self.line[read..].trim_ascii().is_empty() => {
                let text =
                    str::from_utf8(&self.text[..written]).map_err(|_| "the line is not UTF-8")?;
                Ok(Fields {
                    text,
                    ends: &self.ends,
                })
            }
            Record if count < columns => Err(format!("expected {columns} fields, found {count}")),
            InputEmpty => Err("a quote is not closed".to_owned()),
            _ => Err(format!("expected {columns} fields, found more")),
        }
    }
}
