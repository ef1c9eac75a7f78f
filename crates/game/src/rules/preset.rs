//! The named sets of rules.
#![warn(missing_docs)]

use std::fmt;

/// A named set of rules, which single keys may then override.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// The original game.
    #[default]
    Classic,
    /// As the widely taught Python assignment plays: idle moves are accepted.
    Course,
    /// Two tiles a turn, a quarter of them 4s.
    Double,
    /// Starts with two 2s, then half of tiles are 4s. Accepts idle moves and stops at 2048.
    Even,
}

impl Preset {
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Classic, Self::Course, Self::Double, Self::Even];

    /// The word that files use.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Course => "course",
            Self::Double => "double",
            Self::Even => "even",
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
