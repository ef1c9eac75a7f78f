//! Finding the row that names the columns, which also shows the delimiter.

use super::{Records, decode};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// How far down the header is looked for.
const MOST_TITLE_LINES: usize = 100;

pub struct Header {
    /// Where its line starts, in bytes.
    pub offset: usize,
    pub line: u64,
    pub delimiter: u8,
    /// As written.
    pub titles: Vec<String>,
}

impl Header {
    /// The first line of `head` that names every `required` column, or words for why there is none.
    pub fn find(head: &[u8], required: &[&str]) -> Result<Self, String> {
        let found = candidates(head).find(|header| required.iter().all(|key| header.has(key)));
        found.ok_or_else(|| why_none(head, required))
    }

    /// The first that is called `key`.
    pub fn column(&self, key: &str) -> Option<usize> {
        self.titles.iter().position(|title| key_of(title) == key)
    }

    fn has(&self, key: &str) -> bool {
        self.column(key).is_some()
    }
}

/// `Max Tile`, `max-tile` and `maxTile` as `max_tile`, and `Player (ms)` as `player_ms`.
pub fn key_of(title: &str) -> String {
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

/// Each way to read each of the first lines.
fn candidates(head: &[u8]) -> impl Iterator<Item = Header> {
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
            Some(Header {
                offset,
                line,
                delimiter,
                titles,
            })
        })
    })
}

fn why_none(head: &[u8], required: &[&str]) -> String {
    if head.trim_ascii().is_empty() {
        return "the file is empty".to_owned();
    }
    if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xD0\xCF\x11\xE0") {
        return "this is a workbook or an archive; save the sheet as CSV".to_owned();
    }
    if head.starts_with(b"\x1F\x8B") {
        return "this is compressed; unpack it first".to_owned();
    }
    let nearly = candidates(head).find_map(|header| {
        let (found, missing): (Vec<&str>, Vec<&str>) =
            required.iter().partition(|key| header.has(key));
        let (line, found, missing) = (header.line, found.first()?, missing.first()?);
        Some(format!(
            "line {line} has a `{found}` column, but no `{missing}`"
        ))
    });
    nearly.unwrap_or_else(|| {
        let columns = required.join("` and `");
        format!("expected a header that names the columns `{columns}`, on line 1 or below a title")
    })
}
