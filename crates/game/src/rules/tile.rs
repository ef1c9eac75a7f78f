//! A tile: a power of two.
#![warn(missing_docs)]

use std::fmt;
use std::num::NonZeroU8;

/// A tile. An empty cell is `None::<Tile>`.
///
/// ```
/// use arena2048::Tile;
///
/// assert_eq!(Tile::new(2048).map(Tile::rank), Some(11));
/// assert_eq!(Tile::new(2000), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile(NonZeroU8);

impl Tile {
    /// The usual new tile.
    pub const TWO: Self = Self::from_rank(1).unwrap();
    /// The rarer new tile.
    pub const FOUR: Self = Self::from_rank(2).unwrap();

    /// Far beyond any game, yet a board full of these still merges and scores within a `u64`.
    const LARGEST_VALUE: u64 = 1 << 48;

    /// The tile that shows `value`, if that is a power of two from 2 to 2^48.
    pub const fn new(value: u64) -> Option<Self> {
        if value.is_power_of_two() && value <= Self::LARGEST_VALUE {
            Self::from_rank(value.ilog2() as u8)
        } else {
            None
        }
    }

    /// The number on the tile.
    #[inline]
    pub const fn value(self) -> u64 {
        1 << self.0.get()
    }

    /// The base-2 logarithm of the value: 1 for a 2, 11 for a 2048.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0.get()
    }

    /// Rank 0 is an empty cell.
    #[inline]
    #[doc(hidden)]
    pub const fn from_rank(rank: u8) -> Option<Self> {
        match NonZeroU8::new(rank) {
            Some(rank) => Some(Self(rank)),
            None => None,
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({self})")
    }
}
