//! Why an agent forfeits.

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
