//! The two sides of a game.
#![warn(missing_docs)]

use std::fmt;

/// The two sides of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    /// Slides.
    Player,
    /// Places tiles.
    Computer,
}

impl Role {
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::Player, Self::Computer];

    /// The lower-case word that files use.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Computer => "computer",
        }
    }

    /// The key under which a config lists this side.
    #[doc(hidden)]
    pub const fn key(self) -> &'static str {
        match self {
            Self::Player => "players",
            Self::Computer => "computers",
        }
    }
}

/// Writes `Player` or `Computer`, capitalised as in messages.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
