//! A game, the referee who runs it, and the record that it leaves.
//!
//! ```
//! use arena2048::game::{Event, Game};
//! use arena2048::search::{Adversary, Corner, Limit, Minimax};
//! use arena2048::{Deal, GameManager, Rules};
//!
//! let player = Minimax::new(Corner, Limit::depth(1));
//! let computer = Adversary::new(Corner, Limit::depth(1));
//! let mut slides = 0;
//! let count = |event, _: &Game| slides += u64::from(matches!(event, Event::Slid { .. }));
//!
//! let manager = GameManager::new(Rules::default());
//! let record = manager.play_observed(Deal::new(1, 1), player, computer, count);
//! assert_eq!(record.moves(), slides);
//! ```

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

pub(crate) use bout::Bout;
pub(crate) use in_process::{Agent, InProcess};
pub use manager::GameManager;
pub use observer::{Event, Observer};
pub use outcome::{Offence, Outcome};
pub(crate) use panics::catch_panic;
pub use record::GameRecord;
pub(crate) use record::Timing;
pub(crate) use scoresheet::{Slot, Wait};
pub(crate) use seat::{Answer, Briefing, Fault, Listener, Moment, Reply, Seat};
pub use state::{Game, IllegalStep, Phase};
pub use time::{ClockKind, TimeControl};
pub(crate) use time::{Millis, Spent};
