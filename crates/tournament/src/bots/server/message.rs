//! A word, and then `key=value` fields.

use std::str::FromStr;
use std::time::Duration;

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

    /// A time, which is 0 if it is left out.
    pub fn millis(self, key: &'static str) -> Result<Duration, ServeError> {
        let time = Duration::try_from_secs_f64(self.or(key, 0.0)? / 1000.0);
        time.map_err(|reason| ServeError::BadTime { key, reason })
    }

    pub fn or<T: FromStr>(self, key: &'static str, default: T) -> Result<T, ServeError> {
        Ok(self.optional(key)?.unwrap_or(default))
    }
}
