//! The values that one option may take, and how they map to the coordinates of the search.

use std::fmt;
use std::str::FromStr;

use arena2048_game::options::Value;

use crate::config::split_at_commas;

const MOST_LISTED: usize = 20;

/// Whole numbers beyond this are not exact as floats.
const LARGEST_END: f64 = 1e15;

/// `KEY=0..40`, `KEY=0.0..5.0`, `KEY=0.001..10:log` or `KEY=a,b,c`.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub key: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    Numbers(Numbers),
    /// As they were typed.
    Listed(Vec<String>),
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Numbers {
    low: f64,
    high: f64,
    is_whole: bool,
    is_log: bool,
}

/// The caller shows the text that was not a range.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RangeError {
    #[error(
        "expected KEY=LOW..HIGH, like depth=1..4, room=0.0..5.0 or rate=0.001..1.0:log, or a list, like evaluation=shape,steep"
    )]
    Malformed,
    #[error("expected LOW below HIGH, both between -1e15 and 1e15")]
    BadEnds,
    #[error("a log scale needs LOW above 0")]
    LogOfZero,
    #[error("expected from 2 to {MOST_LISTED} different values")]
    BadList,
    #[error("`{0}` cannot be tuned")]
    NoOption(String),
}

impl FromStr for Range {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Self, RangeError> {
        let (key, values) = text.split_once('=').ok_or(RangeError::Malformed)?;
        let (key, listed) = (
            key.trim(),
            Vec::from_iter(split_at_commas(values).map(str::trim)),
        );
        if key.is_empty() || text.contains(char::is_control) {
            return Err(RangeError::Malformed);
        }
        if matches!(key.split('.').next(), Some("kind" | "name" | "sweep")) {
            return Err(RangeError::NoOption(key.to_owned()));
        }
        let is_new = |index: usize| !listed[..index].contains(&listed[index]);
        let values = match listed[..] {
            [numbers] => Values::Numbers(numbers.parse()?),
            // `0,5..1,5` is a range with decimal commas, and no list.
            _ if listed.iter().any(|value| is_like_a_range(value)) => {
                return Err(RangeError::Malformed);
            }
            _ if listed.len() > MOST_LISTED || listed.contains(&"") => {
                return Err(RangeError::BadList);
            }
            _ if !(0..listed.len()).all(is_new) => return Err(RangeError::BadList),
            _ => Values::Listed(listed.into_iter().map(str::to_owned).collect()),
        };
        let key = key.to_owned();
        Ok(Self { key, values })
    }
}

fn is_like_a_range(text: &str) -> bool {
    (text.split_once("..")).is_some_and(|(low, _)| low.parse::<f64>().is_ok())
}

impl FromStr for Numbers {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Self, RangeError> {
        let (ends, is_log) = text
            .strip_suffix(":log")
            .map_or((text, false), |it| (it, true));
        let (low, high) = ends.split_once("..").ok_or(RangeError::Malformed)?;
        // `0...5` could be `0..0.5` or `0..5`.
        if high.starts_with('.') {
            return Err(RangeError::Malformed);
        }
        let ends = [low, high.trim_start_matches('=')].map(|end| end.trim().replace('_', ""));
        let is_whole = ends.iter().all(|end| end.parse::<i64>().is_ok());
        let [Ok(low), Ok(high)] = ends.map(|end| end.parse::<f64>()) else {
            return Err(RangeError::Malformed);
        };
        if !(-LARGEST_END <= low && low < high && high <= LARGEST_END) {
            Err(RangeError::BadEnds)
        } else if is_log && low <= 0.0 {
            Err(RangeError::LogOfZero)
        } else {
            Ok(Self {
                low,
                high,
                is_whole,
                is_log,
            })
        }
    }
}

/// Writes what `from_str` reads.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_listed() { "," } else { ".." };
        let is_log = matches!(self.values, Values::Numbers(Numbers { is_log: true, .. }));
        let scale = if is_log { ":log" } else { "" };
        write!(f, "{}={}{scale}", self.key, self.extremes().join(separator))
    }
}

impl Range {
    fn is_listed(&self) -> bool {
        matches!(self.values, Values::Listed(_))
    }

    /// The two ends, or every listed value.
    pub fn extremes(&self) -> Vec<String> {
        match &self.values {
            Values::Numbers(numbers) => {
                vec![numbers.write(numbers.low), numbers.write(numbers.high)]
            }
            Values::Listed(values) => values.clone(),
        }
    }

    /// How many whole numbers it has, if it has no others.
    pub fn whole_numbers(&self) -> Option<u64> {
        match self.values {
            Values::Numbers(it) if it.is_whole => Some((it.high - it.low) as u64 + 1),
            _ => None,
        }
    }

    /// A list has a coordinate for each value, and the highest wins, so its order does not matter.
    pub(super) fn dimensions(&self) -> usize {
        match &self.values {
            Values::Numbers(_) => 1,
            Values::Listed(values) => values.len(),
        }
    }

    /// The coordinates to start from, each from 0 to 1: those of the `current` number, or else the
    /// middle.
    pub(super) fn start(&self, current: Option<&Value>) -> Vec<f64> {
        match (&self.values, current.and_then(Value::as_number)) {
            (Values::Numbers(numbers), Some(number)) => vec![numbers.share_of(number)],
            _ => vec![0.5; self.dimensions()],
        }
    }

    /// The value at these coordinates, as it would be typed.
    pub(super) fn value_at(&self, coordinates: &[f64]) -> String {
        match &self.values {
            Values::Numbers(numbers) => numbers.write(numbers.at(coordinates[0])),
            Values::Listed(values) => {
                let best = values
                    .iter()
                    .zip(coordinates)
                    .max_by(|a, b| a.1.total_cmp(b.1));
                best.expect("a list has values").0.clone()
            }
        }
    }

    /// Where a value lies in a chart, from 0 to 1.
    pub(super) fn share_of(&self, value: &str) -> f64 {
        match &self.values {
            Values::Numbers(numbers) => numbers.share_of(value.parse().unwrap_or(numbers.low)),
            Values::Listed(values) => {
                let index = values.iter().position(|known| known == value).unwrap_or(0);
                index as f64 / (values.len() - 1) as f64
            }
        }
    }
}

impl Numbers {
    fn scaled(self, number: f64) -> f64 {
        if self.is_log { number.ln() } else { number }
    }

    /// On its scale. Each whole number gets the stretch that rounds to it, even at an end.
    fn ends(self) -> [f64; 2] {
        let margin = if self.is_whole { 0.5 } else { 0.0 };
        [
            self.scaled(self.low - margin),
            self.scaled(self.high + margin),
        ]
    }

    fn share_of(self, number: f64) -> f64 {
        let [low, high] = self.ends();
        let share = (self.scaled(number.clamp(self.low, self.high)) - low) / (high - low);
        if share.is_finite() { share } else { 0.5 }
    }

    /// Rounded to about a thousandth of the range, so that a person can type it.
    fn at(self, share: f64) -> f64 {
        let [low, high] = self.ends();
        let scaled = low + share.clamp(0.0, 1.0) * (high - low);
        let exact = if self.is_log { scaled.exp() } else { scaled };
        let width = (high - low) * if self.is_log { exact } else { 1.0 };
        let decimals = if self.is_whole {
            0.0
        } else {
            3.0 - width.log10().round()
        };
        let rounded = format!("{exact:.*}", decimals.clamp(0.0, 400.0) as usize).parse();
        // Adding zero turns -0.0 into 0.0.
        rounded.unwrap_or(exact).clamp(self.low, self.high) + 0.0
    }

    fn write(self, number: f64) -> String {
        if self.is_whole {
            format!("{number}")
        } else {
            format!("{number:?}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(range: &str, shares: &[f64]) -> String {
        let range: Range = range.parse().unwrap();
        Vec::from_iter(shares.iter().map(|&share| range.value_at(&[share]))).join(" ")
    }

    #[test]
    fn a_range_includes_both_ends_and_gives_numbers_that_can_be_typed() {
        let shares = [-1.0, 0.24, 0.26, 1.0 / 3.0, 0.5, 2.0];
        assert_eq!(values("a=1..4", &shares), "1 1 2 2 2 4");
        assert_eq!(
            values("a=-1..1.0", &shares),
            "-1.0 -0.52 -0.48 -0.333 0.0 1.0"
        );
        assert_eq!(
            values("a=0.0..5e4", &shares[3..]),
            "16667.0 25000.0 50000.0"
        );
        assert_eq!(values("a=1e-4..1:log", &shares[3..]), "0.00215 0.01 1.0");
        assert_eq!(values("a=1..1_000:log", &[0.0, 0.5, 1.0]), "1 22 1000");
    }

    #[test]
    fn a_list_gives_the_value_with_the_highest_coordinate() {
        let range: Range = "a = x, [1, 2],'y,z'".parse().unwrap();
        assert_eq!(range.value_at(&[0.2, 1.7, 1.2]), "[1, 2]");
        assert_eq!(range.to_string().parse(), Ok(range));
    }

    #[test]
    fn what_is_no_range_is_refused_with_the_reason() {
        use RangeError::*;
        for (error, texts) in [
            (
                Malformed,
                &[
                    "a",
                    "=1..2",
                    "a=3",
                    "a=1..",
                    "a=0...5",
                    "a=0,5..1,5",
                    "a=1..2:lin",
                ][..],
            ),
            (BadEnds, &["a=2..2", "a=3..1", "a=0..inf", "a=nan..1"]),
            (LogOfZero, &["a=0..9:log"]),
            (BadList, &["a=x,x", "a=x,"]),
            (NoOption("kind".to_owned()), &["kind=a,b"]),
        ] {
            for text in texts {
                assert_eq!(text.parse::<Range>().unwrap_err(), error, "{text}");
            }
        }
    }
}
