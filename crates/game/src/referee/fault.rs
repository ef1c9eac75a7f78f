//! The two reasons for which a game stops early: an agent's fault, and the referee's own trouble.

use std::error::Error;
use std::sync::Arc;

use super::outcome::Offence;

/// What an agent did to forfeit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what}")]
pub struct Fault {
    pub offence: Offence,
    /// Worded to follow "turn 12: ".
    pub what: String,
}

impl Fault {
    pub fn new(offence: Offence, what: impl Into<String>) -> Self {
        let what = what.into();
        Self { offence, what }
    }
}

/// Trouble of the referee or its machine, such as a full disk. The game has no result.
///
/// Nothing that an agent says or does may make one, or it could escape a forfeit.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct RefereeError(Arc<dyn Error + Send + Sync>);

impl RefereeError {
    pub fn new(cause: impl Error + Send + Sync + 'static) -> Self {
        Self(Arc::new(cause))
    }
}

/// Why a seat cannot go on with its game.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SeatError {
    #[error(transparent)]
    Forfeit(#[from] Fault),
    #[error(transparent)]
    Referee(#[from] RefereeError),
}
