//! The four ways to slide, and sets of them.
#![warn(missing_docs)]

use std::fmt;
use std::str::FromStr;

use super::bits::byte_without_lowest;

/// A way to slide the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Toward row 0.
    Up,
    /// Toward the last row.
    Down,
    /// Toward column 0.
    Left,
    /// Toward the last column.
    Right,
}

impl Direction {
    /// Every direction, in the order of [`index`](Self::index).
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Up, down, left and right are 0 to 3.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The lower-case word that files use.
    pub const fn as_str(self) -> &'static str {
        ["up", "down", "left", "right"][self.index()]
    }

    #[inline]
    #[doc(hidden)]
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Whether tiles move toward row or column 0.
    #[inline]
    #[doc(hidden)]
    pub const fn is_toward_start(self) -> bool {
        matches!(self, Self::Up | Self::Left)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A word that names no direction.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected up, down, left or right, found {0:?}")]
pub struct ParseDirectionError(String);

/// Reads a word or its first letter, in any letter case.
impl FromStr for Direction {
    type Err = ParseDirectionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let word = text.trim();
        let is_named = |direction: &Self| {
            let name = direction.as_str();
            word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1])
        };
        let found = Self::ALL.into_iter().find(is_named);
        found.ok_or_else(|| ParseDirectionError(text.to_owned()))
    }
}

/// A set of directions, which iterates as up, down, left, right.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Directions(u8);

impl Directions {
    /// Takes one flag for each of [`Direction::ALL`].
    #[inline]
    #[doc(hidden)]
    pub fn from_flags([up, down, left, right]: [bool; 4]) -> Self {
        Self(u8::from(up) | u8::from(down) << 1 | u8::from(left) << 2 | u8::from(right) << 3)
    }

    /// Whether `direction` is in the set.
    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 == 1
    }

    /// Whether the set holds no direction.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        // Unlike a look-up in `ALL`, this compiles to nothing.
        let first = match self.0.trailing_zeros() {
            0 => Direction::Up,
            1 => Direction::Down,
            2 => Direction::Left,
            3 => Direction::Right,
            _ => return None,
        };
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Direction> {
        self.0 = byte_without_lowest(self.0, skipped);
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        // A nibble for each set. A default build may not use the CPU's instruction to count bits.
        let len = (0x4332_3221_3221_2110_u64 >> (4 * self.0) & 0xF) as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Directions {}

/// Writes the words separated by commas: `up,left`.
impl fmt::Display for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, direction) in self.enumerate() {
            let comma = if position == 0 { "" } else { "," };
            write!(f, "{comma}{direction}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
