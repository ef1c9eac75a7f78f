//! Choosing parts of a file, and copying them.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::ops::Range;
use std::path::Path;

/// Parts of a file, in order. Adjacent ones are joined.
#[derive(Clone, Debug, Default)]
pub(crate) struct ByteRanges(Vec<Range<u64>>);

impl ByteRanges {
    pub fn push(&mut self, span: Range<u64>) {
        match self.0.last_mut() {
            Some(last) if last.end == span.start => last.end = span.end,
            _ => self.0.push(span),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Where they end, if they follow each other from `start` with no gap.
    pub fn unbroken_from(&self, start: u64) -> Option<u64> {
        match self.0.as_slice() {
            [] => Some(start),
            [only] if only.start == start => Some(only.end),
            _ => None,
        }
    }

    pub fn copy(&self, from: &Path, to: &mut dyn Write) -> io::Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let (mut from, mut position) = (BufReader::with_capacity(1 << 16, File::open(from)?), 0);
        let mut to = BufWriter::with_capacity(1 << 16, to);
        let mut buffer = vec![0; 1 << 16];
        for span in &self.0 {
            from.seek_relative((span.start - position) as i64)?;
            position = span.start;
            while position < span.end {
                let chunk = &mut buffer[..(span.end - position).min(1 << 16) as usize];
                from.read_exact(chunk)?;
                to.write_all(chunk)?;
                position += chunk.len() as u64;
            }
        }
        to.flush()
    }
}
