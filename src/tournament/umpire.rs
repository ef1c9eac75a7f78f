//! Whether a finished game stands, or was spoilt by what happened to the whole run.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use super::worker::Finished;
use crate::game::{Offence, Outcome};
use crate::results::GameId;
use crate::sys::Pause;

/// A signal to the whole job, as from a cluster or a shutdown, may kill a bot before it reaches us,
/// and the clock may catch an agent before we learn that we were stopped. Such forfeits wait this
/// long for the news, and are dropped if the run ends meanwhile.
const HOLD: Duration = Duration::from_millis(200);

/// A machine that stalls all the time must not keep a game from ever ending.
const MOST_TRIES_AFTER_STALLS: u32 = 3;

#[expect(clippy::large_enum_variant, reason = "nearly every game stands")]
pub(super) enum Ruling {
    Stands(Finished),
    PlayAgain(GameId),
}

#[derive(Default)]
pub(super) struct Umpire {
    /// When each sort of pause was last noticed.
    suspended: Option<Instant>,
    stalled: Option<Instant>,
    /// Oldest first, each with when it came.
    held: VecDeque<(Instant, Finished)>,
    /// How often each game has been played in vain.
    tries: HashMap<GameId, u32>,
}

impl Umpire {
    pub fn note(&mut self, pause: Pause, now: Instant) {
        self.stalled = Some(now);
        self.suspended = self.suspended.max(pause.is_suspension.then_some(now));
    }

    /// `None` if the game is held, to be ruled on by [`release`](Self::release).
    pub fn receive(&mut self, finished: Finished, now: Instant) -> Option<Ruling> {
        if may_be_our_fault(finished.record.outcome()) {
            self.held.push_back((now, finished));
            return None;
        }
        Some(self.rule(finished))
    }

    /// Rules on one game that has been held for long enough.
    pub fn release(&mut self, now: Instant) -> Option<Ruling> {
        self.held.front().filter(|(came, _)| now >= *came + HOLD)?;
        let (_, finished) = self.held.pop_front()?;
        Some(self.rule(finished))
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// How many times a game was played in vain.
    pub fn played_in_vain(&self) -> u64 {
        self.tries.values().copied().map(u64::from).sum()
    }

    fn rule(&mut self, finished: Finished) -> Ruling {
        let (record, began) = (&finished.record, Some(finished.began));
        if self.stalled <= began {
            return Ruling::Stands(finished);
        }
        let id = GameId::new(finished.pairing, record.deal().game());
        let tries = 1 + self.tries.get(&id).copied().unwrap_or(0);
        let is_spoilt = match record.outcome() {
            // Where a scheduler takes turns between jobs, no long game escapes every suspension.
            outcome if self.suspended > began => tries == 1 || may_be_our_fault(outcome),
            Outcome::Forfeit(_, Offence::Timeout) => tries < MOST_TRIES_AFTER_STALLS,
            _ => false,
        };
        if !is_spoilt {
            return Ruling::Stands(finished);
        }
        self.tries.insert(id, tries);
        Ruling::PlayAgain(id)
    }
}

fn may_be_our_fault(outcome: Outcome) -> bool {
    matches!(
        outcome,
        Outcome::Forfeit(_, Offence::Timeout | Offence::Crash)
    )
}
