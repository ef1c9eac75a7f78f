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

pub use arena2048_game::referee::{
    ClockKind, Event, Game, GameManager, GameRecord, IllegalStep, Observer, Offence, Outcome,
    Phase, TimeControl,
};
