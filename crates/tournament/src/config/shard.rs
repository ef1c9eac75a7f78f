//! One machine's share of a tournament.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const EXPECTED: &str = "K/N with K from 1 to N, like 2/7";

/// Share K of N: games K, K + N, K + 2N and so on, of every pairing. Which games those are depends
/// on nothing else, so it holds when games or entrants are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

/// Text or numbers that make no shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShardError {
    #[error("expected {EXPECTED}, found {0:?}")]
    Unreadable(String),
    #[error("expected {EXPECTED}, found {number}/{count}")]
    OutOfRange { number: u32, count: u32 },
}

impl Shard {
    /// Every game.
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// Share `number` of `count`, counting from 1.
    pub fn new(number: u32, count: u32) -> Result<Self, ShardError> {
        if (1..=count).contains(&number) {
            Ok(Self { number, count })
        } else {
            Err(ShardError::OutOfRange { number, count })
        }
    }

    /// How many shares there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// How many of the first `games` games are in this share.
    pub fn len(self, games: u64) -> u64 {
        (games + u64::from(self.count - self.number)) / u64::from(self.count)
    }

    /// This share's games from `first` to `last`.
    pub(crate) fn games_from(self, first: u64, last: u64) -> impl Iterator<Item = u64> {
        let own_first = u64::from(self.number) + self.len(first - 1) * u64::from(self.count);
        (own_first..=last).step_by(self.count as usize)
    }

    /// Whether game number `game` is in this share.
    pub fn contains(self, game: u64) -> bool {
        game > 0 && (game - 1) % u64::from(self.count) + 1 == u64::from(self.number)
    }
}

/// Writes `2/7`.
impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (number, count) = text.split_once('/').unwrap_or((text, ""));
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number), Ok(count)) => Self::new(number, count),
            _ => Err(ShardError::Unreadable(text.to_owned())),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = ShardError;

    fn try_from(text: String) -> Result<Self, ShardError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_every_nth_game_from_its_number() {
        let shard: Shard = "2/7".parse().unwrap();
        let games = Vec::from_iter((0..=20).filter(|&game| shard.contains(game)));
        assert_eq!(games, [2, 9, 16]);
        assert_eq!(Vec::from_iter(shard.games_from(3, 20)), [9, 16]);
        assert_eq!(shard.len(20), 3);
    }
}
