//! How text and numbers are spelt in a CSV, so that pandas gives each column one type and a
//! spreadsheet runs nothing.

use std::borrow::Cow;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(crate) use super::formula_guard::guarded;
pub use super::formula_guard::unguarded;
use crate::results::micros::micros;

/// Rounds a figure to ten digits, which hides the noise of floating point. `None`, an empty cell,
/// if it is not finite.
pub(crate) fn rounded(figure: impl Into<Option<f64>>) -> Option<f64> {
    let finite = figure.into().filter(|figure| figure.is_finite())?;
    format!("{finite:.9e}").parse().ok()
}

/// Keeps the point of `2.0`, and writes `1e-5` with an exponent.
pub(crate) fn float_cell(number: f64) -> String {
    format!("{number:?}")
}

/// Text from a user or an agent. It is [`guarded`] in the file, and not in memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct TextCell<'a>(pub Cow<'a, str>);

impl<'a> TextCell<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.into())
    }
}

impl Serialize for TextCell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&guarded(&self.0))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for TextCell<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer).map(|cell| Self(unguarded(cell)))
    }
}

/// A time, written in milliseconds with three decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Millis {
    micros: u64,
}

impl From<Duration> for Millis {
    fn from(time: Duration) -> Self {
        let micros = micros(time);
        Self { micros }
    }
}

impl Serialize for Millis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // With `format!`, each row of `games.csv` takes 0.4 µs longer: 2% of a game of `random`.
        let mut digits = itoa::Buffer::new();
        let whole = digits.format(self.micros / 1000).as_bytes();
        let decimal = |place| b'0' + (self.micros / place % 10) as u8;
        let (mut cell, end) = ([0; 24], whole.len() + 4);
        cell[..whole.len()].copy_from_slice(whole);
        cell[whole.len()..end].copy_from_slice(&[b'.', decimal(100), decimal(10), decimal(1)]);
        serializer.serialize_bytes(&cell[..end])
    }
}

impl<'de> Deserialize<'de> for Millis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let millis = f64::deserialize(deserializer)?;
        if millis.is_finite() && millis >= 0.0 {
            let micros = (millis * 1000.0).round() as u64;
            Ok(Self { micros })
        } else {
            let message = format_args!("expected a time of 0 ms or more, found {millis}");
            Err(de::Error::custom(message))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(row: impl Serialize) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.serialize(row).unwrap();
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    #[test]
    fn a_time_is_rounded_to_three_decimals() {
        let nanos = [0, 499, 500, 12_000, 999_500, 1_234_567_890, u64::MAX];
        let times = nanos.map(|nanos| Millis::from(Duration::from_nanos(nanos)));
        let expected = "0.000,0.000,0.001,0.012,1.000,1234.568,18446744073709.552\n";
        assert_eq!(written(times), expected);
    }

    #[test]
    fn text_is_guarded_in_the_file_and_read_back_as_it_was() {
        let texts = ["plain", "a,\"b\"", "=1+1", " a", "'tis", "＠a", ""].map(TextCell::new);
        let line = written(&texts);
        assert_eq!(line, "plain,\"a,\"\"b\"\"\",'=1+1,' a,''tis,'＠a,\n");
        let cells = csv::Reader::from_reader(line.as_bytes()).headers().cloned();
        assert_eq!(cells.unwrap().deserialize(None).ok(), Some(texts));
    }
}
