//! The cells of a row, as numbers, flags and words. An empty cell is an unknown figure.
#![warn(missing_docs)]

use std::hash::{DefaultHasher, Hash, Hasher};

use arena2048_game::referee::Outcome;
use arena2048_game::rules::Tile;

use super::error::{CellFault, SheetError};
use super::number::{DecimalMark, LARGEST_EXACT, Number};
use crate::csv_input::{CsvRow, snake_case};
use crate::results::unguarded;

/// What Excel and LibreOffice write for true and false, in the languages of Western Europe.
const TRUE_WORDS: &str =
    "true 1 yes y t wahr vrai verdadero verdadeiro vero waar sant sand sann tosi";
const FALSE_WORDS: &str = "false 0 no n f falsch faux falso onwaar falskt falsk usann epätosi";

/// What R, pandas and spreadsheets write for a figure that is missing.
const MISSING: [&str; 6] = ["", "NA", "N/A", "#N/A", "NaN", "null"];

/// `None` if the file has no such column, or the figure is missing.
type Figure<T> = Result<Option<T>, SheetError>;

#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub row: CsvRow<'a>,
    pub mark: Option<DecimalMark>,
}

impl Cells<'_> {
    /// Tries the spelling that a run writes, which is quick to read, and then any other.
    #[inline]
    fn read<T>(
        &self,
        column: Option<usize>,
        as_a_run_writes: impl FnOnce(&str) -> Option<T>,
        any_other: impl FnOnce(&str) -> Result<T, CellFault>,
    ) -> Figure<T> {
        let Some(column) = column else {
            return Ok(None);
        };
        let cell = self.row.cell(column);
        match as_a_run_writes(cell) {
            None if !is_missing(cell) => {
                (any_other(cell).map(Some)).map_err(|fault| fault.at(self.row, column))
            }
            figure => Ok(figure),
        }
    }

    fn number(&self, cell: &str, what: &'static str) -> Result<Number, CellFault> {
        if let Some(number) = self.mark.and_then(|mark| Number::parse(cell, mark)) {
            return Ok(number);
        }
        match DecimalMark::BOTH.map(|mark| Number::parse(cell, mark)) {
            [None, None] => Err(CellFault::expected(what, cell)),
            _ if self.mark.is_some() => Err(self.misfit(what, cell)),
            [Some(point), Some(comma)] if point.value != comma.value => Err(CellFault::Ambiguous {
                found: cell.to_owned(),
                with_point: point.value,
                with_comma: comma.value,
            }),
            [Some(only), _] | [_, Some(only)] => Ok(only),
        }
    }

    /// For a number that might have fitted with the other decimal mark.
    fn misfit(&self, what: &'static str, cell: &str) -> CellFault {
        match self.mark {
            None => CellFault::expected(what, cell),
            Some(mark) => CellFault::OtherDecimalMark {
                what,
                found: cell.to_owned(),
                mark: mark.as_char(),
            },
        }
    }

    fn whole_number(&self, cell: &str) -> Result<u64, CellFault> {
        const WHAT: &str = "a whole number from 0 up";
        let number = self.number(cell, WHAT)?;
        if number.value > LARGEST_EXACT as f64 {
            Err(CellFault::expected("at most 2^53", cell))
        } else if number.is_rounded {
            Err(CellFault::Rounded(cell.to_owned()))
        } else {
            number.whole.ok_or_else(|| self.misfit(WHAT, cell))
        }
    }

    pub fn whole(&self, column: Option<usize>) -> Figure<u64> {
        let digits = |cell: &str| cell.parse().ok().filter(|&whole| whole <= LARGEST_EXACT);
        self.read(column, digits, |cell| self.whole_number(cell))
    }

    /// A seed only tells which games had the same deals, so any text will do.
    pub fn seed(&self, column: Option<usize>, any_was_rounded: &mut bool) -> Figure<u64> {
        let any_text = |cell: &str| {
            let number = self.number(cell, "a seed").ok();
            *any_was_rounded |= number.is_some_and(|number| number.is_rounded);
            Ok(number
                .and_then(|number| number.whole)
                .unwrap_or_else(|| hash_of(&cell)))
        };
        self.read(column, |cell| cell.parse().ok(), any_text)
    }

    pub fn tile(&self, column: Option<usize>) -> Figure<Tile> {
        let digits = |cell: &str| Tile::new(cell.parse().ok()?);
        self.read(column, digits, |cell| {
            let tile = Tile::new(self.whole_number(cell)?);
            tile.ok_or_else(|| CellFault::expected("a tile, like 2048", cell))
        })
    }

    /// Reads a cell in milliseconds, and returns microseconds.
    pub fn time(&self, column: Option<usize>) -> Figure<u64> {
        let three_decimals = |cell: &str| {
            let (whole, rest) = cell.split_at_checked(cell.len().checked_sub(4)?)?;
            let decimals = rest.strip_prefix(self.mark?.as_char());
            let decimals = decimals.filter(|digits| !digits.starts_with('+'))?;
            let [whole, decimals] = [whole, decimals].map(|digits| digits.parse::<u32>().ok());
            Some(u64::from(whole?) * 1000 + u64::from(decimals?))
        };
        self.read(column, three_decimals, |cell| {
            let milliseconds = self.number(cell, "a number of milliseconds")?.value;
            Ok((milliseconds * 1e3).round() as u64)
        })
    }

    pub fn flag(&self, column: Option<usize>) -> Figure<bool> {
        let any_language =
            |cell: &str| flag_of(cell).ok_or_else(|| CellFault::expected("true or false", cell));
        self.read(column, |cell| cell.parse().ok(), any_language)
    }

    pub fn outcome(&self, column: Option<usize>) -> Figure<Outcome> {
        let find = |word: &str| {
            Outcome::ALL
                .into_iter()
                .find(|known| known.as_str() == word)
        };
        self.read(column, find, |cell| {
            find(&snake_case(cell)).ok_or_else(|| CellFault::UnknownOutcome(cell.to_owned()))
        })
    }
}

pub(super) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

pub(super) fn flag_of(cell: &str) -> Option<bool> {
    let word = cell.to_lowercase();
    let is_among = |words: &str| words.split(' ').any(|known| known == word);
    (is_among(TRUE_WORDS) || is_among(FALSE_WORDS)).then(|| is_among(TRUE_WORDS))
}

pub(super) fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The text of a cell, with `\n` line ends and without the guard against formulas.
pub(super) fn text_of(cell: &str) -> String {
    if cell.is_empty() {
        return String::new();
    }
    unguarded(&cell.replace("\r\n", "\n")).into_owned()
}
