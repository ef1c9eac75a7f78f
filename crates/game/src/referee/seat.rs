//! How the referee speaks to either side, whatever kind of thing sits there.

use std::time::Duration;

use super::time::Spent;
use super::{Offence, Outcome, TimeControl};
use crate::agent::{Analysis, Placement, Question, Role};
use crate::random::Rng;
use crate::rules::{Direction, Rules};

/// One side of the board. A seat lasts for many games, one at a time.
///
/// A seat times its own agent, since only it knows which time was the agent's. The referee judges.
pub trait Seat: Send {
    /// Gets an agent ready for a game.
    fn start(&mut self, briefing: &Briefing) -> Result<(), Fault>;

    fn ask(&mut self, question: &Question, time: &TimeControl) -> Answer;

    /// Like [`ask`](Self::ask), with the value of every move if the agent can give them.
    fn rate(&mut self, question: &Question, time: &TimeControl) -> (Answer, Option<Analysis>) {
        (self.ask(question, time), None)
    }

    /// The agent's random stream, if it is ours to wind back when a move is undone.
    fn stream(&mut self) -> Option<&mut Rng> {
        None
    }

    /// Follows every `start`, even one that failed.
    fn end(&mut self, score: u64, outcome: Outcome);

    /// Sets who hears what the agent prints. Until then, nobody does.
    fn listen(&mut self, _listener: Box<dyn Listener>) {}

    /// How long a new seat takes to get ready, where that is a reason to keep this one.
    fn startup_time(&self) -> Duration {
        Duration::ZERO
    }

    /// Ends the agent's process, if it has one, and says what was wrong with the way that it went.
    fn leave(&mut self) -> Option<Result<(), String>> {
        None
    }
}

/// All that an agent is told before a game.
#[derive(Clone, Copy, Debug)]
pub struct Briefing<'a> {
    pub role: Role,
    pub rules: &'a Rules,
    pub time: &'a TimeControl,
    pub picks_value: bool,
    /// The agent's own seed.
    pub seed: u32,
    /// For the log alone.
    pub game: u64,
}

/// When something was printed. Turn 0 is before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub game: u64,
    pub turn: u64,
}

/// Hears what an agent prints. Its time is charged to nobody.
pub trait Listener: Send {
    /// `lines` is one or more whole lines, and may hold control characters.
    fn hear(&mut self, moment: Moment, lines: &str);

    /// The agent has forfeited, and all that it printed has been heard.
    fn forfeited(&mut self, _moment: Moment, _outcome: Outcome) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Slide(Direction),
    Place(Placement),
}

#[derive(Debug)]
pub struct Answer {
    pub reply: Result<Reply, Fault>,
    pub spent: Spent,
    pub cut_short: bool,
}

/// What an agent did to forfeit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub offence: Offence,
    /// Reads on from "turn 12: ".
    pub what: String,
}

impl Fault {
    pub fn new(offence: Offence, what: impl Into<String>) -> Self {
        let what = what.into();
        Self { offence, what }
    }
}
