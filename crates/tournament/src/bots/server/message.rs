//! A word, and then `key=value` fields.

use std::str::FromStr;

use super::error::ServeError;

/// A line from the referee.
#[derive(Clone, Copy)]
pub(super) struct Message<'a>(pub &'a str);

impl Message<'_> {
    pub fn word(&self) -> &str {
        self.0.split_whitespace().next().unwrap_or_default()
    }

    pub fn optional<T: FromStr>(self, key: &'static str) -> Result<Option<T>, ServeError> {
        let mut fields = self
            .0
            .split_whitespace()
            .filter_map(|field| field.split_once('='));
        let text = fields.find_map(|(name, text)| (name == key).then_some(text));
        let parse = |text: &str| {
            text.parse().map_err(|_| ServeError::Unreadable {
                key,
                text: text.to_owned(),
            })
        };
        text.map(parse).transpose()
    }

    pub fn or<T: FromStr>(self, key: &'static str, default: T) -> Result<T, ServeError> {
        Ok(self.optional(key)?.unwrap_or(default))
    }
}
