//! The referee's notes on a game under way, kept where a supervisor can take them over.
//!
//! Agents are called inline, so one that never returns takes the referee's thread with it. The
//! referee therefore holds the [`Slot`]'s lock only between calls. During a call, another thread
//! can see what it is waiting for, and close the game in its place.

use std::time::Duration;

use spin::Yield;
use spin::mutex::{SpinMutex, SpinMutexGuard};

use super::record::Timing;
use super::seat::Fault;
use super::time::Millis;
use super::{Event, Game, GameRecord, Observer, Offence, Outcome, Phase};
use crate::agent::Role;

/// Keeps a row of results readable whatever an agent says.
const LONGEST_DETAIL: usize = 1000;

#[derive(Clone)]
pub(super) struct Scoresheet<O> {
    pub game: Game,
    pub observer: O,
    timing: Timing,
    forfeit: Option<Outcome>,
    pub detail: String,
}

impl<O: Observer> Scoresheet<O> {
    pub fn new(game: Game, mut observer: O) -> Self {
        observer.observe(Event::Started, &game);
        Self {
            game,
            observer,
            timing: Timing::default(),
            forfeit: None,
            detail: String::new(),
        }
    }

    /// The game's phase, unless a forfeit has ended it.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.forfeit.map_or(self.game.phase(), Phase::Over)
    }

    #[inline]
    pub fn side_to_move(&self) -> Option<Role> {
        self.game.side_to_move().filter(|_| self.forfeit.is_none())
    }

    /// A placement belongs to the turn of the slide before it.
    #[inline]
    pub fn turn_number(&self) -> u64 {
        self.game.moves() + u64::from(self.game.side_to_move() != Some(Role::Computer))
    }

    #[inline]
    pub fn charge(&mut self, role: Role, time: Duration, cut_short: bool) {
        let timing = &mut self.timing;
        match role {
            Role::Player => {
                timing.player += time;
                timing.longest_turn = timing.longest_turn.max(time);
            }
            Role::Computer => timing.computer += time,
        }
        timing.short_turns += u64::from(cut_short);
    }

    #[cold]
    pub fn forfeit(&mut self, role: Role, stage: Stage, fault: Fault) -> Outcome {
        let when = match stage {
            Stage::Start => "before turn 1".to_owned(),
            _ => format!("turn {}", self.turn_number()),
        };
        self.detail = one_line(&format!("{when}: {}", fault.what));
        *self.forfeit.insert(Outcome::Forfeit(role, fault.offence))
    }

    fn close(mut self, outcome: Outcome) -> (GameRecord, O) {
        self.observer.observe(Event::Ended(outcome), &self.game);
        let record = GameRecord {
            deal: self.game.deal(),
            score: self.game.score(),
            moves: self.game.moves(),
            won: self.game.won(),
            outcome,
            final_grid: self.game.grid(),
            timing: self.timing,
            detail: self.detail,
        };
        (record, self.observer)
    }
}

/// Text from an agent, with no line breaks or terminal escapes, and of bounded length.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c.is_whitespace());
    let mut line = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    if let Some((end, _)) = line.char_indices().nth(LONGEST_DETAIL) {
        line.replace_range(end.., "...");
    }
    line
}

/// The kinds of call that the referee makes to a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Start,
    Turn,
    End(Outcome),
}

/// A call to a seat that has not returned. No two calls through one slot are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub role: Role,
    /// The wall time that the call may take.
    pub limit: Option<Duration>,
    stage: Stage,
    serial: u64,
}

/// Holds one thread's game under way. Its lock is taken twice a move and only for moments, so it
/// spins: that kind is let go with a plain store, where the system's needs an atomic exchange.
pub struct Slot<O>(SpinMutex<Contents<O>, Yield>);

struct Contents<O> {
    sheet: Option<Scoresheet<O>>,
    wait: Option<Wait>,
    calls: u64,
}

impl<O: Observer> Default for Slot<O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<O: Observer> Slot<O> {
    pub fn new() -> Self {
        Self(SpinMutex::new(Contents {
            sheet: None,
            wait: None,
            calls: 0,
        }))
    }

    /// The call under way, if there is one.
    pub fn wait(&self) -> Option<Wait> {
        self.0.try_lock()?.wait
    }

    /// Closes the game as a timeout, unless the call has returned at last. If it ever does
    /// return after this, the referee finds the game gone.
    pub fn seize(&self, wait: Wait, waited: Duration) -> Option<(GameRecord, O)> {
        let mut contents = self.0.lock();
        contents.wait.take_if(|current| *current == wait)?;
        let mut sheet = contents.sheet.take()?;

        let what = format!("stuck: had not returned after {}", Millis(waited));
        let outcome = if let Stage::End(outcome) = wait.stage {
            // The game itself was played to its end, so its result stands.
            if sheet.detail.is_empty() {
                sheet.detail = format!("after the game, the {} was {what}", wait.role);
            }
            outcome
        } else {
            if wait.stage == Stage::Turn {
                sheet.charge(wait.role, waited, false);
            }
            sheet.forfeit(wait.role, wait.stage, Fault::new(Offence::Timeout, what))
        };
        Some(sheet.close(outcome))
    }

    /// Drops the game under way. The referee finds it gone when its call returns.
    pub fn abandon(&self) {
        let mut contents = self.0.lock();
        contents.wait = None;
        contents.sheet = None;
    }

    pub(super) fn open(&self, sheet: Scoresheet<O>) -> Held<'_, O> {
        let mut contents = self.0.lock();
        contents.sheet = Some(sheet);
        Held {
            slot: self,
            contents,
        }
    }

    /// Follows [`Held::let_go`]. `None` if the game was seized meanwhile.
    #[inline]
    pub(super) fn take_back(&self) -> Option<Held<'_, O>> {
        let mut contents = self.0.lock();
        contents.wait.take()?;
        Some(Held {
            slot: self,
            contents,
        })
    }
}

/// The referee's hold on a slot that has a scoresheet in it.
pub(super) struct Held<'a, O> {
    slot: &'a Slot<O>,
    contents: SpinMutexGuard<'a, Contents<O>, Yield>,
}

impl<'a, O: Observer> Held<'a, O> {
    #[inline]
    pub fn sheet(&mut self) -> &mut Scoresheet<O> {
        self.contents.sheet.as_mut().expect("a held slot is filled")
    }

    /// Lets go for the length of a call to a seat. `None` if the game was seized meanwhile.
    #[inline]
    pub fn during<T>(
        self,
        role: Role,
        stage: Stage,
        limit: Option<Duration>,
        call: impl FnOnce() -> T,
    ) -> Option<(Self, T)> {
        let slot = self.let_go(role, stage, limit);
        let result = call();
        Some((slot.take_back()?, result))
    }

    /// The first half of [`during`](Self::during), for a result that is too large to pass through.
    #[inline]
    pub fn let_go(self, role: Role, stage: Stage, limit: Option<Duration>) -> &'a Slot<O> {
        let Self { slot, mut contents } = self;
        contents.calls += 1;
        contents.wait = Some(Wait {
            role,
            limit,
            stage,
            serial: contents.calls,
        });
        slot
    }

    pub fn close(mut self, outcome: Outcome) -> Option<(GameRecord, O)> {
        Some(self.contents.sheet.take()?.close(outcome))
    }
}
