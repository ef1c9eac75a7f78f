//! A place in a person's game, as a short text from which the game goes on with the same tiles.

use std::fmt;
use std::str::FromStr;

use arena2048_game::random::Rng;
use arena2048_game::rules::Grid;

/// Far beyond any game, and far from overflowing.
const MOST_POINTS: u64 = 1 << 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bookmark {
    pub(super) grid: Grid,
    pub(super) score: u64,
    pub(super) moves: u64,
    pub(super) tile_values: Rng,
    /// `None` for a Computer in another process, which keeps its own.
    pub(super) computer_stream: Option<Rng>,
}

#[derive(Debug, thiserror::Error)]
#[error("this is no place in a game of these rules")]
pub(crate) struct BadBookmark;

/// Browsers store this, so later versions must read it.
impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.grid, self.score, self.moves)?;
        let mut streams = [&self.tile_values].into_iter().chain(&self.computer_stream);
        streams.try_for_each(|stream| write!(f, " {:x}", stream.state()))
    }
}

impl FromStr for Bookmark {
    type Err = BadBookmark;

    fn from_str(text: &str) -> Result<Self, BadBookmark> {
        let mut words = text.split(' ');
        let count = |word: &str| word.parse().ok().filter(|&count| count < MOST_POINTS);
        let stream = |word: &str| u128::from_str_radix(word, 16).ok().map(Rng::from_state);
        let mut read = || {
            Some(Self {
                grid: words.next()?.parse().ok()?,
                score: count(words.next()?)?,
                moves: count(words.next()?)?,
                tile_values: stream(words.next()?)?,
                computer_stream: words.next().and_then(stream),
            })
        };
        read().ok_or(BadBookmark)
    }
}
