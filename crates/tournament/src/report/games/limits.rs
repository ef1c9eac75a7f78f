//! How many names a CSV may bring to a report. Each takes far more memory than a game does.

use arena2048_game::agent::Role;

use super::collection::Games;
use crate::report::words::grouped;

/// Of Players, and of Computers. A tournament can have no more.
const MOST_NAMES: usize = 10_000;
const MOST_PAIRINGS: usize = 1_000_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum OverLimit {
    #[error(
        "a report takes at most {most} different {0}s from CSVs; if this column numbers the games, \
         rename it, or else report on fewer {0}s at a time",
        most = grouped(MOST_NAMES as u64)
    )]
    Names(Role),
    #[error(
        "a report takes at most {} pairings of a Player, a Computer and rules from CSVs; \
         report on fewer at a time",
        grouped(MOST_PAIRINGS as u64)
    )]
    Pairings,
}

impl OverLimit {
    /// Whose name was one too many.
    pub fn role(&self) -> Role {
        match *self {
            Self::Names(role) => role,
            Self::Pairings => Role::Player,
        }
    }
}

impl Games {
    /// To be called after each new pairing of `source`. A run is never refused, since its size was
    /// checked before it was played.
    pub(crate) fn check_limits(&self, source: usize) -> Result<(), OverLimit> {
        let has_too_many = |&role: &Role| self.entrants.unlisted[role] > MOST_NAMES;
        if self.sources[source].is_run {
            Ok(())
        } else if let Some(role) = Role::BOTH.into_iter().find(has_too_many) {
            Err(OverLimit::Names(role))
        } else if self.pairings.len() > MOST_PAIRINGS {
            Err(OverLimit::Pairings)
        } else {
            Ok(())
        }
    }
}
