//! One entrant, prepared for games outside a tournament.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arena2048_game::agent::Role;
use arena2048_game::referee::{GameSettings, TimeControl};
use arena2048_game::rules::Rules;
use arena2048_tournament::config::Entrant;
use arena2048_tournament::kinds::SeatMaker;

/// A Player or Computer that is ready to play under one set of rules. Clones share its preparation.
#[derive(Clone)]
pub(crate) struct Contestant {
    pub(super) entrant: Entrant,
    rules: Rules,
    make_seat: SeatMaker,
    /// Set once it has been stuck. It then plays no more, since each try could cost another thread.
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

    /// Whether it has been stuck, in any game.
    pub fn is_stuck(&self) -> bool {
        self.stuck.load(Ordering::Relaxed)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.stuck, &other.stuck)
    }

    pub(super) fn mark_stuck(&self) {
        self.stuck.store(true, Ordering::Relaxed);
    }

    pub fn settings(&self) -> GameSettings {
        let (time, picks_value) = (self.entrant.time, self.entrant.picks_value);
        GameSettings::for_one_agent(self.rules.clone(), time, picks_value)
    }

    pub fn seat_maker(&self) -> SeatMaker {
        Arc::clone(&self.make_seat)
    }
}
