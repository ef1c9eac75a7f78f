//! The cells of the current row, as numbers, flags and words. An empty cell is a figure unknown.

use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};

use arena2048_game::referee::Outcome;
use arena2048_game::rules::Tile;

use super::number::{Decimal, Mark, plain_whole};
use super::sheet::Sheet;
use crate::csv_input::{decode, key_of};
use crate::report::ReportError;

/// Up to here, a score is exact as a float.
const LARGEST_NUMBER: u64 = 1 << 53;

/// What Excel and LibreOffice write for true and false, in the languages of Western Europe.
#[rustfmt::skip]
const FLAGS: [&[&str]; 2] = [
    &["false", "0", "no", "n", "f", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi"],
    &["true", "1", "yes", "y", "t", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "sand", "sann", "tosi"],
];

/// What R, pandas and spreadsheets write for a figure that is missing.
const MISSING: [&[u8]; 6] = [b"", b"NA", b"N/A", b"#N/A", b"NaN", b"null"];

type Read<T> = Result<Option<T>, ReportError>;

pub(super) struct Cells<'a> {
    pub sheet: Sheet<'a>,
    pub mark: Option<Mark>,
    pub met_rounded_seed: Cell<bool>,
}

impl Cells<'_> {
    /// Tries the `usual` spelling, which is quick, and then `any` other.
    #[inline]
    fn read<T>(
        &self,
        column: Option<usize>,
        usual: impl FnOnce(&[u8]) -> Option<T>,
        any: impl FnOnce(&str) -> Result<T, String>,
    ) -> Read<T> {
        let Some(column) = column else {
            return Ok(None);
        };
        let bytes = self.sheet.records.cell(column);
        if let Some(value) = usual(&bytes) {
            return Ok(Some(value));
        }
        if MISSING.iter().any(|word| word.eq_ignore_ascii_case(&bytes)) {
            return Ok(None);
        }
        let value = any(decode(&bytes).trim());
        value
            .map(Some)
            .map_err(|problem| self.sheet.error(column, problem))
    }

    fn decimal(&self, text: &str, what: &str) -> Result<Decimal, String> {
        let readings = Mark::BOTH.map(|mark| Decimal::parse(text, mark));
        match (self.mark, readings) {
            (_, [None, None]) => Err(expected(what, text)),
            (Some(mark), _) => readings[mark as usize].ok_or_else(|| self.against_mark(what, text)),
            (None, [Some(point), Some(comma)]) if point.as_real() != comma.as_real() => {
                Err(format!(
                    "{text:?} is {} or {}, and nothing in the file says which; save it without \
                 thousands separators",
                    point.as_real(),
                    comma.as_real()
                ))
            }
            (None, [Some(only), _] | [_, Some(only)]) => Ok(only),
        }
    }

    fn against_mark(&self, what: &str, text: &str) -> String {
        let mut problem = expected(what, text);
        if let Some(mark) = self.mark {
            problem += &format!(
                "; this file is read with `{}` before decimals",
                mark.as_char()
            );
        }
        problem
    }

    fn any_whole(&self, text: &str) -> Result<u64, String> {
        const WHAT: &str = "a whole number from 0 up";
        let decimal = self.decimal(text, WHAT)?;
        match decimal.as_whole() {
            _ if decimal.as_real() > LARGEST_NUMBER as f64 => Err(expected("at most 2^53", text)),
            _ if decimal.is_rounded => Err(format!(
                "{text:?} has lost its last digits; format the column as a number, and save again"
            )),
            whole => whole.ok_or_else(|| self.against_mark(WHAT, text)),
        }
    }

    pub fn whole(&self, column: Option<usize>) -> Read<u64> {
        let usual = |bytes: &[u8]| plain_whole(bytes).filter(|&whole| whole <= LARGEST_NUMBER);
        self.read(column, usual, |text| self.any_whole(text))
    }

    /// A seed only names deals, so any text will do.
    pub fn seed(&self, column: Option<usize>) -> Read<u64> {
        self.read(column, plain_whole, |text| {
            let decimal = self.decimal(text, "").ok();
            if decimal.is_some_and(|decimal| decimal.is_rounded) {
                self.met_rounded_seed.set(true);
            }
            Ok(decimal.and_then(Decimal::as_whole).unwrap_or_else(|| {
                let mut hasher = DefaultHasher::new();
                text.hash(&mut hasher);
                hasher.finish()
            }))
        })
    }

    pub fn tile(&self, column: Option<usize>) -> Read<Tile> {
        self.read(
            column,
            |bytes| Tile::new(plain_whole(bytes)?),
            |text| {
                Tile::new(self.any_whole(text)?).ok_or_else(|| expected("a tile, like 2048", text))
            },
        )
    }

    /// Reads milliseconds.
    pub fn microseconds(&self, column: Option<usize>) -> Read<u64> {
        let usual = |bytes: &[u8]| match bytes.split_last_chunk::<4>()? {
            (whole, [b'.', decimals @ ..]) if self.mark == Some(Mark::Point) => Some(
                plain_whole(whole)?
                    .saturating_mul(1000)
                    .saturating_add(plain_whole(decimals)?),
            ),
            _ => None,
        };
        self.read(column, usual, |text| {
            let milliseconds = self.decimal(text, "a number of milliseconds")?.as_real();
            Ok((milliseconds * 1e3).round() as u64)
        })
    }

    pub fn flag(&self, column: Option<usize>) -> Read<bool> {
        let usual =
            |bytes: &[u8]| (bytes == b"true" || bytes == b"false").then(|| bytes[0] == b't');
        self.read(column, usual, |text| {
            let word = text.to_lowercase();
            let found = FLAGS
                .iter()
                .position(|words| words.contains(&word.as_str()));
            let flag = found.map(|index| index == 1);
            flag.ok_or_else(|| expected("true or false", text))
        })
    }

    pub fn outcome(&self, column: Option<usize>) -> Read<Outcome> {
        let find = |word: &[u8]| {
            Outcome::ALL
                .into_iter()
                .find(|o| o.as_str().as_bytes() == word)
        };
        self.read(column, find, |text| {
            find(key_of(text).as_bytes()).ok_or_else(|| {
                let words = Outcome::ALL.map(Outcome::as_str).join(", ");
                let problem = expected(&format!("one of {words}"), text);
                problem + "; rename the column to have it ignored"
            })
        })
    }
}

pub(super) fn expected(what: &str, found: &str) -> String {
    let start: String = found.chars().take(40).collect();
    let more = if start.len() < found.len() { "..." } else { "" };
    format!("expected {what}, found {start:?}{more}")
}
