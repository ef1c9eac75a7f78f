//! Plays a game again if a pause of the whole run may have changed its result, as by a timeout.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::referee::{Offence, Outcome};
use arena2048_game::sys::Pause;

use super::worker::FinishedGame;
use crate::config::{Entrant, Plan};
use crate::results::GameId;

/// A signal to the whole job, as from a cluster or a shutdown, may kill a bot before it reaches us,
/// and an agent may time out before we learn that we were stopped. So timeouts and crashes are held
/// for this long, and are dropped if the run ends meanwhile.
const HOLD: Duration = Duration::from_millis(200);

/// A machine that stalls all the time must not keep a game from ever ending.
const MOST_TRIES_AFTER_STALLS: u32 = 3;

#[expect(clippy::large_enum_variant, reason = "nearly every game is kept")]
pub(super) enum Decision {
    Keep(FinishedGame),
    PlayAgain(GameId),
}

pub(super) struct RetryPolicy {
    /// Whether each entrant plays against the clock.
    timed: ByRole<Vec<bool>>,
    /// When each sort of pause was last noticed.
    suspended: Option<Instant>,
    stalled: Option<Instant>,
    /// Oldest first, each with the time that it arrived.
    held: VecDeque<(Instant, FinishedGame)>,
    /// How often each game has been discarded, to be played again.
    tries: HashMap<GameId, u32>,
}

impl RetryPolicy {
    pub fn new(plan: &Plan) -> Self {
        Self {
            timed: ByRole::from_fn(|role| {
                plan.entrants(role).iter().map(Entrant::is_timed).collect()
            }),
            suspended: None,
            stalled: None,
            held: VecDeque::new(),
            tries: HashMap::new(),
        }
    }

    pub fn note_pause(&mut self, pause: Pause, now: Instant) {
        self.stalled = Some(now);
        self.suspended = self.suspended.max(pause.is_suspension.then_some(now));
    }

    /// `None` if the game is held, to be decided by [`release`](Self::release).
    pub fn receive(&mut self, finished: FinishedGame, now: Instant) -> Option<Decision> {
        if may_be_our_fault(finished.record.outcome()) {
            self.held.push_back((now, finished));
            return None;
        }
        Some(self.decide(finished))
    }

    /// Decides on one game that has been held for long enough.
    pub fn release(&mut self, now: Instant) -> Option<Decision> {
        self.held
            .front()
            .filter(|(arrived, _)| now >= *arrived + HOLD)?;
        let (_, finished) = self.held.pop_front()?;
        Some(self.decide(finished))
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// How many games were discarded, to be played again.
    pub fn discarded(&self) -> u64 {
        self.tries.values().copied().map(u64::from).sum()
    }

    fn decide(&mut self, finished: FinishedGame) -> Decision {
        let (record, began) = (&finished.record, Some(finished.began));
        if self.stalled <= began {
            return Decision::Keep(finished);
        }
        let id = GameId::new(finished.pairing, record.deal().game());
        let tries = 1 + self.tries.get(&id).copied().unwrap_or(0);
        let is_timed = |role: Role| self.timed[role][finished.pairing.index(role)];
        let time_matters = Role::BOTH.into_iter().any(is_timed);
        let must_retry = match record.outcome() {
            // Where a scheduler takes turns between jobs, no long game escapes every suspension.
            outcome if self.suspended > began => {
                (time_matters && tries == 1) || may_be_our_fault(outcome)
            }
            Outcome::Forfeit(_, Offence::Timeout) => tries < MOST_TRIES_AFTER_STALLS,
            _ => false,
        };
        if !must_retry {
            return Decision::Keep(finished);
        }
        self.tries.insert(id, tries);
        Decision::PlayAgain(id)
    }
}

fn may_be_our_fault(outcome: Outcome) -> bool {
    matches!(
        outcome,
        Outcome::Forfeit(_, Offence::Timeout | Offence::Crash)
    )
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Deal;
    use arena2048_game::referee::{GameRecord, Timing};

    use super::*;
    use crate::config::Config;
    use crate::results::Pairing;

    /// Whether a game that was under way during a suspension is played again.
    fn is_played_again(assignment: &str, outcome: Outcome) -> bool {
        let config = Config::parse("time.turn_ms = 0\nplayers = [{ kind = 'expectimax' }]");
        let config = config.unwrap().set(assignment).unwrap();
        let mut retries =
            RetryPolicy::new(&config.check(&crate::runner::tests::stand_ins()).unwrap());
        let (began, length) = (Instant::now(), Duration::from_secs(60));
        let is_suspension = true;
        retries.note_pause(
            Pause {
                length,
                is_suspension,
            },
            began + length,
        );
        let record = GameRecord {
            deal: Deal::new(1, 1),
            score: 0,
            moves: 0,
            won: false,
            outcome,
            final_grid: "2,4/4,2".parse().unwrap(),
            timing: Timing::default(),
            detail: String::new(),
        };
        let finished = FinishedGame {
            record,
            pairing: Pairing::all([1, 1]).next().unwrap(),
            began,
            restarts: ByRole::default(),
            encoded: None,
        };
        matches!(retries.decide(finished), Decision::PlayAgain(_))
    }

    #[test]
    fn a_suspension_repeats_only_the_games_in_which_time_matters() {
        assert!(!is_played_again("games=1", Outcome::NoMoves));
        for timed in [
            "time.turn_ms=300",
            "computers.random.turn_ms=300",
            "players.expectimax.think_ms=5",
        ] {
            assert!(is_played_again(timed, Outcome::NoMoves), "{timed}");
        }
        // `startup_ms` holds with no limit on a turn.
        let late_start = Outcome::Forfeit(Role::Player, Offence::Timeout);
        assert!(is_played_again("games=1", late_start));
    }
}
