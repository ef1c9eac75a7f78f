//! Every way that a game ends.
#![warn(missing_docs)]

use std::fmt;

use crate::agent::Role;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// No slide changes the grid.
    NoMoves,
    /// The winning tile was made, under `stop_at_win`.
    Won,
    /// `max_moves` were played.
    MoveLimit,
    /// One side broke a rule.
    Forfeit(Role, Offence),
}

/// What forfeits a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Offence {
    /// A reply that came too late, or never.
    Timeout,
    /// A reply that the rules forbid.
    Illegal,
    /// A panic, or the end of a bot's process.
    Crash,
}

impl Outcome {
    /// Every outcome. A replay stores an index into this list, so new ones go last.
    #[doc(hidden)]
    pub const ALL: [Self; 9] = [
        Self::NoMoves,
        Self::Won,
        Self::MoveLimit,
        Self::Forfeit(Role::Player, Offence::Timeout),
        Self::Forfeit(Role::Player, Offence::Illegal),
        Self::Forfeit(Role::Player, Offence::Crash),
        Self::Forfeit(Role::Computer, Offence::Timeout),
        Self::Forfeit(Role::Computer, Offence::Illegal),
        Self::Forfeit(Role::Computer, Offence::Crash),
    ];

    /// The word in the `outcome` column.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::NoMoves => "no_moves",
            Self::Won => "won",
            Self::MoveLimit => "move_limit",
            Self::Forfeit(Role::Player, Offence::Timeout) => "player_timeout",
            Self::Forfeit(Role::Player, Offence::Illegal) => "player_illegal",
            Self::Forfeit(Role::Player, Offence::Crash) => "player_crash",
            Self::Forfeit(Role::Computer, Offence::Timeout) => "computer_timeout",
            Self::Forfeit(Role::Computer, Offence::Illegal) => "computer_illegal",
            Self::Forfeit(Role::Computer, Offence::Crash) => "computer_crash",
        }
    }

    /// The side that forfeited, if one did.
    pub const fn forfeited_by(self) -> Option<Role> {
        match self {
            Self::Forfeit(role, _) => Some(role),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
