//! The `replays` key.

use std::fmt;

use arena2048_game::options::Options;
use arena2048_game::referee::Outcome;

/// Which games get a replay, from the fewest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeptReplays {
    None,
    /// Forfeits.
    Faults,
    All,
}

impl KeptReplays {
    pub(super) fn read(root: &mut Options) -> Self {
        let choices = [Self::All, Self::Faults, Self::None].map(|kept| (kept.as_str(), kept));
        root.choice("replays", &choices, "")
    }

    pub(crate) fn covers(self, outcome: Outcome) -> bool {
        match self {
            Self::None => false,
            Self::Faults => outcome.forfeited_by().is_some(),
            Self::All => true,
        }
    }

    fn as_str(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Faults => "faults",
            Self::All => "all",
        }
    }
}

impl fmt::Display for KeptReplays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
