//! A game, the referee who runs it, and the record that it leaves.
//!
//! `stepped_game` is the game loop. It asks a `seat` for each step, has `time_limits` judge whether
//! the reply is late and `game` whether it is legal, and writes the result on a `scoresheet`. The
//! `watchdog` ends a game whose agent never returns.

mod fault;
mod game;
mod in_process;
mod manager;
mod observer;
mod outcome;
mod panics;
mod record;
mod scoresheet;
mod seat;
mod settings;
mod slot;
mod stepped_game;
#[cfg(test)]
mod tests;
mod time_limits;
mod watchdog;

pub use fault::{Fault, RefereeError, SeatError};
pub use game::{Game, IllegalStep, Phase};
pub use in_process::{Agent, InProcess};
pub use manager::GameManager;
pub use observer::{Event, Observer};
pub use outcome::{Offence, Outcome};
pub use panics::catch_panic;
pub use record::{GameRecord, Timing};
pub use scoresheet::Scoresheet;
pub use seat::{Answer, Briefing, Listener, Moment, Reply, Seat};
pub use settings::GameSettings;
pub use slot::Slot;
pub use stepped_game::SteppedGame;
pub use time_limits::{ClockKind, Millis, Spent, TimeControl};
pub use watchdog::{STACK_BYTES, StuckGame, WATCH_PERIOD, Watchdog};
