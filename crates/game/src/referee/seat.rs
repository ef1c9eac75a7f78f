//! How the referee talks to an agent, whether that is compiled in or runs in another process.

use std::time::Duration;

use super::fault::{Fault, RefereeError, SeatError};
use super::outcome::Outcome;
use super::time_limits::{Spent, TimeControl};
use crate::agent::{Analysis, Placement, Question, ReportedNumbers, Role};
use crate::random::Rng;
use crate::rules::{Direction, Rules};

/// The referee's connection to the agent of one side. A seat lasts for many games, one at a
/// time.
///
/// A seat times its own agent, since only it knows which time was the agent's. The referee judges.
pub trait Seat: Send {
    /// Gets an agent ready for a game.
    fn start(&mut self, briefing: &Briefing) -> Result<(), SeatError>;

    /// `time` has what is left of the agent's bank.
    fn ask(&mut self, question: &Question, time: &TimeControl) -> Answer;

    /// Like [`ask`](Self::ask), with the value of every move if the agent can give them.
    fn rate(&mut self, question: &Question, time: &TimeControl) -> (Answer, Option<Analysis>) {
        (self.ask(question, time), None)
    }

    /// What the agent has reported since the start of the game, or the last call of this.
    fn take_numbers(&mut self) -> ReportedNumbers {
        ReportedNumbers::default()
    }

    /// The agent's random stream, if this process holds it. An undo rewinds it.
    fn stream(&mut self) -> Option<&mut Rng> {
        None
    }

    /// Is called after every `start`, even one that failed, if the game has an outcome. It fails if
    /// its agent has forfeited and the machine may be to blame, and then the forfeit does not stand.
    fn end(&mut self, score: u64, outcome: Outcome) -> Result<(), RefereeError>;

    /// Whether the agent can keep a call from returning. If not, a call that takes too long is the
    /// referee's own delay, and no watchdog may hold it against the agent.
    fn can_be_blocked(&self) -> bool {
        true
    }

    /// Sets who receives what the agent prints. Until then, that is dropped.
    fn listen(&mut self, _listener: Box<dyn Listener>) {}

    /// The start-up time that is saved by keeping this seat for another game.
    fn startup_time(&self) -> Duration {
        Duration::ZERO
    }

    /// Ends the agent's process, if it has one. It is a fault if that does not exit cleanly.
    fn quit(&mut self) -> Result<(), Fault> {
        Ok(())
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
    /// The number of the game, which is used only in the log.
    pub game: u64,
}

/// When something was printed. Turn 0 is before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub game: u64,
    pub turn: u64,
}

/// Receives what an agent prints. Its time is charged to nobody.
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
