//! The result of a tournament.
#![warn(missing_docs)]

use std::path::{Path, PathBuf};

use super::progress::Withdrawal;
use crate::report::Report;

/// A tournament that is over, though not always with every game played.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) report: Report,
    pub(super) folder: Option<PathBuf>,
    pub(super) played: u64,
    pub(super) kept: u64,
    pub(super) unplayed: u64,
    pub(super) restarted: u64,
    pub(super) withdrawals: Vec<Withdrawal>,
    pub(super) cancelled: bool,
}

impl Run {
    /// The standings of the games that were played.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Where the results are, if they were saved.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The games that were played, forfeits included.
    pub fn played(&self) -> u64 {
        self.played
    }

    /// The games that a resumed run found saved, and did not play again.
    pub fn kept(&self) -> u64 {
        self.kept
    }

    /// The games that were restarted because the process was suspended or stalled during them.
    #[doc(hidden)]
    pub fn restarted(&self) -> u64 {
        self.restarted
    }

    /// The games that were planned and not played.
    pub fn unplayed(&self) -> u64 {
        self.unplayed
    }

    /// The entrants that got stuck, or whose code changed.
    pub fn withdrawals(&self) -> &[Withdrawal] {
        &self.withdrawals
    }

    /// Whether it was stopped before its end.
    pub fn was_cancelled(&self) -> bool {
        self.cancelled
    }
}
