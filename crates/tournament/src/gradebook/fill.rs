//! Writing grades into a gradebook's own text, so that every other byte of it stays.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Gradebook;

impl Gradebook {
    /// `shares` has a share of the full grade for some rows.
    pub fn filled(&self, shares: &BTreeMap<usize, f64>) -> String {
        let ends = memchr::memchr2_iter(b'\n', b'\r', self.text.as_bytes());
        let ends = ends.filter(|&end| !self.text[end..].starts_with("\r\n"));
        let line_starts = Vec::from_iter([0].into_iter().chain(ends.map(|end| end + 1)));
        let (mut filled, mut copied) = (String::new(), 0);
        for (&row, &share) in shares {
            let start = line_starts[self.rows[row].line as usize - 1];
            let (cell, lacking) =
                find_cell(&self.text.as_bytes()[start..], self.delimiter, self.column);
            filled += &self.text[copied..start + cell.start];
            filled.extend(std::iter::repeat_n(char::from(self.delimiter), lacking));
            filled += &self.cell_for(share);
            copied = start + cell.end;
        }
        filled + &self.text[copied..]
    }

    fn cell_for(&self, share: f64) -> String {
        let points = format!("{:.2}", share * self.points);
        match self.delimiter {
            _ if !self.has_decimal_comma => points,
            b',' => format!("\"{}\"", points.replace('.', ",")),
            _ => points.replace('.', ","),
        }
    }
}

/// The bytes of a cell in the row that `text` starts with. If the row ends before that cell, its end,
/// and how many delimiters it lacks.
fn find_cell(text: &[u8], delimiter: u8, mut columns_left: usize) -> (Range<usize>, usize) {
    let (mut start, mut is_quoted, mut end) = (0, false, text.len());
    for (at, &byte) in text.iter().enumerate() {
        if byte == b'"' {
            // Within a cell that starts with no quote, as in `5" disk`, a quote is text.
            is_quoted ^= text[start..].iter().find(|it| **it != b' ') == Some(&b'"');
        } else if !is_quoted && byte == delimiter && columns_left > 0 {
            (start, columns_left) = (at + 1, columns_left - 1);
        } else if !is_quoted && [delimiter, b'\r', b'\n'].contains(&byte) {
            end = at;
            break;
        }
    }
    (
        if columns_left == 0 { start } else { end }..end,
        columns_left,
    )
}
