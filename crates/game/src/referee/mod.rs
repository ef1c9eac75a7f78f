//! A game, the referee who runs it, and the record that it leaves.

mod bout;
mod in_process;
mod manager;
mod observer;
mod outcome;
mod panics;
mod record;
mod scoresheet;
mod seat;
mod state;
#[cfg(test)]
mod tests;
mod time;

pub use bout::Bout;
pub use in_process::{Agent, InProcess};
pub use manager::GameManager;
pub use observer::{Event, Observer};
pub use outcome::{Offence, Outcome};
pub use panics::catch_panic;
pub use record::{GameRecord, Timing};
pub use scoresheet::{Slot, Wait};
pub use seat::{Answer, Briefing, Fault, Listener, Moment, Reply, Seat};
pub use state::{Game, IllegalStep, Phase};
pub use time::{ClockKind, Millis, Spent, TimeControl};
