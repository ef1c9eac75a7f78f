//! One entrant, prepared for games outside a tournament.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arena2048_game::agent::Role;
use arena2048_game::referee::{Seat, TimeControl};
use arena2048_game::rules::Rules;
use arena2048_tournament::config::Entrant;
use arena2048_tournament::kinds::SeatMaker;

use super::Transcript;
use super::detached::Detached;

/// A Player or Computer that is ready to play under one set of rules. Clones share its preparation.
#[derive(Clone)]
pub(crate) struct Contestant {
    pub(super) entrant: Entrant,
    pub(super) rules: Rules,
    make_seat: SeatMaker,
    /// Raised once a call to it has not returned. Each further try could cost another thread.
    stuck: Arc<AtomicBool>,
}

impl Contestant {
    pub(super) fn new(entrant: Entrant, rules: Rules, make_seat: SeatMaker) -> Self {
        Self {
            entrant,
            rules,
            make_seat,
            stuck: Arc::default(),
        }
    }

    pub fn name(&self) -> &str {
        self.entrant.name()
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn role(&self) -> Role {
        self.entrant.role()
    }

    /// Changes its time limits.
    pub fn with_time(mut self, change: impl FnOnce(TimeControl) -> TimeControl) -> Self {
        self.entrant.time = change(self.entrant.time);
        self
    }

    /// Whether a call to it has not returned, in any game.
    pub fn is_stuck(&self) -> bool {
        self.stuck.load(Ordering::Relaxed)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.stuck, &other.stuck)
    }

    /// A seat for one game, whose agent is heard in `transcript`.
    pub(super) fn seat(&self, transcript: &Transcript) -> Detached {
        let stuck = Arc::clone(&self.stuck);
        if self.is_stuck() {
            return Detached::vacant(stuck);
        }
        let mut seat = Detached::new(Arc::clone(&self.make_seat), stuck);
        seat.listen(Box::new(transcript.listener(self.role())));
        seat
    }
}
