//! One of the threads that share a search.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::search::claims::Claims;

/// A search that is over sooner would lose more by starting threads than it gained.
const HELP_AFTER: Duration = Duration::from_micros(400);

#[derive(Clone, Copy)]
pub(super) struct SearchThread<'a> {
    pub claims: &'a Claims,
    pub duty: Duty<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Duty<'a> {
    /// It was asked for a move. It keeps the time, and can start the helpers.
    Leader(&'a (dyn Fn() + Sync)),
    /// It works until this is raised.
    Helper(&'a AtomicBool),
}

impl SearchThread<'_> {
    /// `None` for the leader.
    pub fn must_stop(self) -> Option<bool> {
        match self.duty {
            Duty::Leader(_) => None,
            Duty::Helper(must_stop) => Some(must_stop.load(Relaxed)),
        }
    }

    pub fn note_time_taken(self, taken: Duration) {
        if let Duty::Leader(start_helpers) = self.duty
            && taken >= HELP_AFTER
        {
            start_helpers();
        }
    }
}
