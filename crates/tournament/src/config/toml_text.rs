//! TOML to settings that keep their places, and back.

use arena2048_game::options::{Entry, Place, Problem, Setting, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::table;

pub(super) fn parse_document(text: &str) -> Result<Vec<Entry>, Problem> {
    let table = DeTable::parse(text).map_err(|error| {
        let place = Place::new(0, error.span().unwrap_or_default());
        let problem = Problem::new(&place, format!("not valid TOML: {}", error.message()));
        match syntax_help(text, &place) {
            Some(help) => problem.help(help),
            None => problem,
        }
    })?;
    Origin::default().entries(table.into_inner())
}

/// A hint for the most common mistakes in hand-typed TOML.
fn syntax_help(text: &str, place: &Place) -> Option<&'static str> {
    let line_start = text.get(..place.start)?.rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next()?.trim();
    if line.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes, \" or '")
    } else if line.contains(['\u{A0}', '\u{200B}', '\u{3000}']) {
        Some("this line has an unusual space in it; type it again")
    } else if line.starts_with("```") {
        Some("this is a Markdown fence; take it out, and the one at the end")
    } else if line.contains('\\') {
        Some("put a path with backslashes in 'single quotes'")
    } else if ["[players]", "[computers]"].contains(&line) {
        Some("each entrant starts with double brackets, like [[players]]")
    } else {
        None
    }
}

/// Reads one value that starts at `place`. What is not valid TOML is taken as text, so that text
/// needs no quotes on the command line.
pub(super) fn parse_value(text: &str, place: Place) -> Result<Setting, Problem> {
    let origin = Origin {
        source: place.source,
        offset: place.start,
    };
    match DeValue::parse(text) {
        Ok(value) => origin.setting(value),
        Err(error) if text.starts_with(['[', '{', '"']) => {
            let message = format!("not valid TOML: {}", error.message());
            Err(Problem::new(&place, message))
        }
        Err(_) => {
            let value = Value::text(text);
            Ok(Setting { value, place })
        }
    }
}

/// Where the parsed text lies within the config's sources.
#[derive(Clone, Copy, Default)]
struct Origin {
    source: usize,
    offset: usize,
}

impl Origin {
    fn place<T>(self, spanned: &Spanned<T>) -> Place {
        let span = spanned.span();
        Place::new(
            self.source,
            span.start + self.offset..span.end + self.offset,
        )
    }

    fn entries(self, table: DeTable) -> Result<Vec<Entry>, Problem> {
        let entry = |(key, value): (Spanned<_>, _)| {
            Ok(Entry {
                key_place: self.place(&key),
                key: String::from(key.into_inner()),
                setting: self.setting(value)?,
            })
        };
        table.into_iter().map(entry).collect()
    }

    fn setting(self, spanned: Spanned<DeValue>) -> Result<Setting, Problem> {
        let place = self.place(&spanned);
        let too_large = || Problem::new(&place, "this number does not fit in 64 bits");
        let value = match spanned.into_inner() {
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::String(text) => Value::text(text),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Integer(digits) => Value::Integer(
                i64::from_str_radix(digits.as_str(), digits.radix()).map_err(|_| too_large())?,
            ),
            DeValue::Float(digits) => {
                Value::Number(digits.as_str().parse().map_err(|_| too_large())?)
            }
            DeValue::Array(items) => {
                let settings = items.into_iter().map(|item| self.setting(item));
                Value::List(settings.collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => Value::Table(self.entries(table)?),
        };
        Ok(Setting { value, place })
    }
}

pub(super) fn write_value(setting: &Setting) -> String {
    to_toml(setting).to_string()
}

/// The same settings without their places, for the `toml` crate to write.
pub(super) fn to_table(entries: &[Entry]) -> toml::Table {
    let pair = |entry: &Entry| (entry.key.clone(), to_toml(&entry.setting));
    entries.iter().map(pair).collect()
}

/// The reverse of [`to_table`], with every key and value at `place`.
pub(super) fn from_table(table: &toml::Table, place: &Place) -> Vec<Entry> {
    let entry = |(key, value): (&String, _)| table::entry(key, place, from_toml(value, place));
    table.iter().map(entry).collect()
}

fn from_toml(value: &toml::Value, place: &Place) -> Value {
    match value {
        toml::Value::Boolean(flag) => Value::Flag(*flag),
        toml::Value::Integer(integer) => Value::Integer(*integer),
        toml::Value::Float(number) => Value::Number(*number),
        toml::Value::String(text) => Value::text(text),
        toml::Value::Datetime(date) => Value::Text(date.to_string()),
        toml::Value::Array(items) => Value::list(items.iter().map(|it| from_toml(it, place))),
        toml::Value::Table(inner) => Value::Table(from_table(inner, place)),
    }
}

fn to_toml(setting: &Setting) -> toml::Value {
    match &setting.value {
        Value::Flag(flag) => (*flag).into(),
        Value::Integer(integer) => (*integer).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => toml::Value::Array(items.iter().map(to_toml).collect()),
        Value::Table(entries) => to_table(entries).into(),
    }
}
