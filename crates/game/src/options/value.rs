//! Settings as they were written: untyped values that remember their place.

use std::fmt;
use std::ops::Range;
use std::path::Path;

/// Where something was written: a range of bytes in one of the config's sources. Source 0 is the
/// file, and the overrides follow it. The default is the start of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn new(source: usize, Range { start, end }: Range<usize>) -> Self {
        Self { source, start, end }
    }
}

#[derive(Clone, Debug)]
pub enum Value {
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    List(Vec<Setting>),
    Table(Vec<Entry>),
}

/// A value and its place.
#[derive(Clone, Debug)]
pub struct Setting {
    pub value: Value,
    pub place: Place,
}

/// One `key = value` of a table.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub key_place: Place,
    pub setting: Setting,
}

impl Value {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn path(path: &Path) -> Self {
        Self::text(path.to_string_lossy())
    }

    pub fn list(values: impl IntoIterator<Item = Self>) -> Self {
        Self::List(values.into_iter().map(Setting::from).collect())
    }

    /// Takes `1e6` and `4.0` too, which TOML counts as floats.
    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(integer) => Some(integer),
            Self::Number(number) if number.fract() == 0.0 && number.abs() <= 1e15 => {
                Some(number as i64)
            }
            _ => None,
        }
    }

    /// `None` for infinity and NaN too.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(integer) => Some(integer as f64),
            // Adding zero turns -0.0 into 0.0, so that equal values are spelt alike.
            Self::Number(number) if number.is_finite() => Some(number + 0.0),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Setting] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// For "expected ..., found ...".
    pub fn describe(&self) -> String {
        match self {
            Self::Text(text) if text.chars().count() > 60 => "a long text".to_owned(),
            Self::Text(text) => format!("the text {text:?}"),
            Self::Number(number) if number.is_nan() => "nan".to_owned(),
            Self::Number(number) => format!("{number:?}"),
            Self::List(items) if items.is_empty() => "an empty list".to_owned(),
            Self::List(_) => "a list".to_owned(),
            Self::Table(_) => "a table".to_owned(),
            Self::Flag(_) | Self::Integer(_) => self.to_string(),
        }
    }
}

/// Writes the value for a name or a CSV cell, so text has no quotes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Integer(integer) => integer.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(|item| item.value.to_string()).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Table(entries) => {
                let pair = |entry: &Entry| format!("{}={}", entry.key, entry.setting.value);
                let pairs: Vec<_> = entries.iter().map(pair).collect();
                write!(f, "{{{}}}", pairs.join(", "))
            }
        }
    }
}

/// For a value with no place in any source, such as a default.
impl From<Value> for Setting {
    fn from(value: Value) -> Self {
        let place = Place::default();
        Self { value, place }
    }
}

impl Entry {
    /// An entry with no place in any source, such as a default.
    pub fn new(key: impl Into<String>, value: Value) -> Self {
        Self {
            key: key.into(),
            key_place: Place::default(),
            setting: value.into(),
        }
    }
}
