//! Keeps a spreadsheet from running text as a formula, in a way that our readers can undo.
//!
//! A guard is a `'`. One goes before text that starts like a formula. A spreadsheet that splits
//! rows at semicolons or tabs ignores our quotes and starts a cell after each of those, and after
//! each line break, so a formula in such a place gets a guard too.
//!
//! Version 0.1 guarded only the start, and its `a;'=b` means just that. So a cell with inner guards
//! starts as none of 0.1 does: with a `'` that guards nothing. If the text itself starts with
//! something to guard, or with `;`, a `;` comes between the two.

use std::borrow::Cow;

const GUARD: char = '\'';
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];

/// Leading white space counts too: a spreadsheet may skip it to find a formula, and a reader may
/// trim it.
fn needs_first_guard(text: &str) -> bool {
    text.starts_with(|first: char| {
        FORMULA_STARTS.contains(&first) || first == GUARD || first.is_whitespace()
    })
}

/// For the text between two separators. A spreadsheet may drop its first spaces and quotes.
fn needs_inner_guard(part: &str) -> bool {
    part.trim_start_matches(|c: char| c.is_whitespace() || c == '"' || c == GUARD)
        .starts_with(FORMULA_STARTS)
}

/// Like `-5` or `-0.25`.
fn is_negative_number(text: &str) -> bool {
    let is_plain = |digits: &str| digits.bytes().all(|b| b.is_ascii_digit() || b == b'.');
    text.strip_prefix('-').is_some_and(is_plain) && text.parse::<f64>().is_ok()
}

/// The text up to its first separator, and then the part after each separator.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(SEPARATORS)
}

/// The cell to write for `text`.
pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    if parts(text).skip(1).any(needs_inner_guard) {
        let is_set_off = needs_first_guard(text) || text.starts_with(';');
        let text = format!("{}{text}", if is_set_off { ";" } else { "" });
        let mut cell = String::new();
        for part in parts(&text) {
            if cell.is_empty() || needs_inner_guard(part) {
                cell.push(GUARD);
            }
            cell.push_str(part);
        }
        cell.into()
    } else if needs_first_guard(text) && !is_negative_number(text) {
        format!("{GUARD}{text}").into()
    } else {
        text.into()
    }
}

/// The text that a cell was written for. A `'` that guards nothing, as in `'tis`, stays.
pub fn unguarded(cell: &str) -> Cow<'_, str> {
    fn without_guard(part: &str) -> Option<&str> {
        part.strip_prefix(GUARD)
            .filter(|rest| needs_inner_guard(rest))
    }
    match cell.strip_prefix(GUARD) {
        Some(text) if needs_first_guard(text) => text.into(),
        Some(rest)
            if parts(rest)
                .skip(1)
                .any(|part| without_guard(part).is_some()) =>
        {
            let parts = parts(rest.strip_prefix(';').unwrap_or(rest));
            parts
                .map(|part| without_guard(part).unwrap_or(part))
                .collect()
        }
        _ => cell.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::{guarded, unguarded};

    /// Every text of up to five characters that matter.
    fn texts() -> impl Iterator<Item = String> {
        const CHARACTERS: [char; 8] = ['a', '=', '-', ';', '\n', '\'', '"', ' '];
        (0..=5).flat_map(|length| {
            (0..1_usize << (3 * length)).map(move |digits| {
                let character = |place: usize| CHARACTERS[digits >> (3 * place) & 7];
                (0..length).map(character).collect()
            })
        })
    }

    #[test]
    fn only_what_could_be_a_formula_is_changed() {
        for text in ["-5", "-0.25", "a; b", "expected ';' here", "a-b", "5", ""] {
            assert_eq!(guarded(text), text);
        }
        for (text, cell) in [
            ("-5+1", "'-5+1"),
            ("-inf", "'-inf"),
            ("-", "'-"),
            ("+4412", "'+4412"),
            ("a;=b\t@c; d", "'a;'=b\t'@c; d"),
            ("a; -5", "'a;' -5"),
            ("=a;+b", "';'=a;'+b"),
        ] {
            assert_eq!(guarded(text), cell);
        }
    }

    #[test]
    fn every_text_comes_back_and_is_no_formula_where_rows_are_split_at_semicolons() {
        let mut file = csv::Writer::from_writer(Vec::new());
        for text in texts() {
            let cell = guarded(&text);
            assert_eq!(unguarded(&cell), text, "{cell:?}");
            file.write_record([&cell, "x", &cell]).unwrap();
        }
        let file = file.into_inner().unwrap();
        for delimiter in *b",;" {
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(delimiter).flexible(true);
            for row in reader.from_reader(file.as_slice()).records() {
                let row = row.unwrap();
                let is_formula = |cell: &str| cell.trim_start_matches(' ').starts_with(['=', '-']);
                assert!(!row.iter().any(is_formula), "{row:?}");
            }
        }
    }

    #[test]
    fn every_cell_of_version_0_1_means_what_it_did() {
        for text in texts().chain(["-5".to_owned()]) {
            let is_guarded = text.starts_with(['=', '-', '\'', ' ', '\n']);
            let cell = format!("{}{text}", if is_guarded { "'" } else { "" });
            assert_eq!(unguarded(&cell), text);
        }
    }
}
