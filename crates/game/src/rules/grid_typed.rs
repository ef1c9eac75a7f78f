//! A grid as people type or paste it.
#![warn(missing_docs)]

use std::borrow::Cow;

use super::{Cell, Grid, ParseGridError, grid_text};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const EMPTY_WORDS: [&str; 10] = ["0", ".", "-", "_", "·", "–", "—", "none", "null", "nan"];

impl Grid {
    /// Reads a grid in any of the usual ways to write one.
    ///
    /// - Cells are separated by commas, spaces, tabs or bars, and rows by lines, slashes or semicolons.
    /// - An empty cell is `0`, `.`, `-` or `_`, or nothing at all between two commas or tabs.
    /// - Nested lists work, as Python, NumPy, JSON and C write them.
    /// - A single row of 4, 9, 16, ... cells is a square.
    ///
    /// ```
    /// use arena2048::Grid;
    ///
    /// for text in ["2 . / . 4", "[[2, 0], [0, 4]]", "2,-\n-,4", "2 0 0 4"] {
    ///     assert_eq!(Grid::from_typed(text)?.to_string(), "2,0/0,4");
    /// }
    /// # Ok::<(), arena2048::rules::ParseGridError>(())
    /// ```
    pub fn from_typed(text: &str) -> Result<Self, ParseGridError> {
        let text = text.trim_start_matches('\u{feff}').replace("\\n", "\n");
        let rows = split_rows(&text);
        let with_blanks: Vec<_> = rows.iter().map(|row| split_cells(row)).collect();
        let mut rows = settle_blanks(with_blanks);

        if let [row] = rows.as_slice()
            && let side @ 2.. = row.len().isqrt()
            && side * side == row.len()
        {
            rows = row.chunks(side).map(<[_]>::to_vec).collect();
        }
        // A stray word, like a title or `N/A`, also spoils the shape, but the word is the news.
        for (row, words) in rows.iter().enumerate() {
            for (column, word) in words.iter().enumerate() {
                grid_text::read_cell(Cell::new(row, column), &plain_cell(word))?;
            }
        }
        let plain = |row: Vec<&str>| Vec::from_iter(row.into_iter().map(plain_cell)).join(",");
        let rows: Vec<_> = rows.into_iter().map(plain).collect();
        rows.join("/").parse()
    }
}

fn split_rows(text: &str) -> Vec<&str> {
    // In `int board[4][4] = ...`, the first brackets are no part of the grid.
    let assigned = text.split_once("] =").map(|(_, value)| value);
    let text = assigned.unwrap_or(text);

    // Each innermost list is a row, whatever stands around it: `np.array([[...]], dtype=int)`.
    // With a bracket missing, so may a row be: the text is then left to fail at its first one.
    let is_balanced = text.matches(OPENERS).count() == text.matches(CLOSERS).count();
    let after_openers = text.split(OPENERS).skip(1).filter(|_| is_balanced);
    let lists: Vec<_> = after_openers
        .filter_map(|rest| Some(rest.split_once(CLOSERS)?.0))
        .collect();
    let text = match lists.as_slice() {
        [] => text,
        [only] => only,
        _ => return lists,
    };

    // Where something else separates rows, a semicolon separates cells, as in spreadsheets.
    let text = text.trim_matches([' ', '\n', '\r']);
    let breaks: &[char] = if text.contains(['\n', '\r', '/']) {
        &['\n', '\r', '/']
    } else {
        &[';']
    };
    let is_ruled = |row: &str| {
        let is_line = row.chars().all(|character| "-=+|: ".contains(character));
        is_line && (row.contains("--") || row.contains("==")) || row.starts_with("```")
    };
    let is_row = |row: &&str| !row.trim_matches(' ').is_empty() && !is_ruled(row);
    text.split(breaks).filter(is_row).collect()
}

/// A blank stands for each place where two separators meet.
fn split_cells(row: &str) -> Vec<&str> {
    let framed = row.trim().strip_prefix('|');
    let row = framed.and_then(|row| row.strip_suffix('|')).unwrap_or(row);
    let separators: &[char] = if row.contains([',', ';', '|']) {
        &[',', ';', '|']
    } else {
        &['\t']
    };
    let mut cells = Vec::new();
    for field in row.split(separators) {
        cells.extend(field.trim().is_empty().then_some(""));
        cells.extend(field.split_whitespace());
    }
    cells
}

/// Blanks are empty cells, unless the grid is whole without them: it has its own word for an empty
/// cell, or they only come of a comma after each row.
fn settle_blanks(with_blanks: Vec<Vec<&str>>) -> Vec<Vec<&str>> {
    let mut without = with_blanks.clone();
    for row in &mut without {
        row.retain(|word| !word.is_empty());
    }
    let names_empties = without.iter().flatten().any(|word| plain_cell(word) == "0");
    if names_empties {
        without.retain(|row| !row.is_empty());
    }
    let only_trail = |row: &Vec<&str>| row.iter().rev().skip(1).all(|word| !word.is_empty());
    let is_even = |rows: &[Vec<&str>]| rows.windows(2).all(|pair| pair[0].len() == pair[1].len());
    let is_whole = is_even(&without) && (names_empties || with_blanks.iter().all(only_trail));
    if is_whole || (names_empties && !is_even(&with_blanks)) {
        without
    } else {
        with_blanks
    }
}

/// Without quotes, the point or exponent of NumPy's floats, or the star that marks a new tile.
fn plain_cell(word: &str) -> Cow<'_, str> {
    let word = word.trim_matches(['"', '\'']).trim_end_matches('*');
    if word.contains(['e', 'E'])
        && let Ok(number @ 0.0..1e15) = word.parse::<f64>()
    {
        return number.to_string().into();
    }
    let word = match word.split_once('.') {
        Some((whole, zeros)) if !whole.is_empty() && zeros.len() < 3 => {
            let is_whole = zeros.chars().all(|digit| digit == '0');
            if is_whole { whole } else { word }
        }
        _ => word,
    };
    let is_empty = |empty: &&str| empty.eq_ignore_ascii_case(word);
    if word.is_empty() || EMPTY_WORDS.iter().any(is_empty) {
        "0".into()
    } else {
        word.into()
    }
}
