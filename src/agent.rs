//! All that the author of an AI must know: [`Player`], [`Computer`] and [`Turn`].
//!
//! ```
//! use arena2048::agent::Scenario;
//! use arena2048::prelude::*;
//!
//! struct Greedy;
//!
//! impl Player for Greedy {
//!     fn choose_move(&mut self, turn: &mut Turn) -> Direction {
//!         let points = |&direction: &Direction| turn.grid().slide(direction).points();
//!         turn.legal_moves().max_by_key(points).unwrap()
//!     }
//! }
//!
//! let scenario = Scenario::new("2,2/8,4".parse()?);
//! assert_eq!(scenario.ask(|turn| Greedy.choose_move(turn)), Direction::Right);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use arena2048_game::agent::{Analysis, Computer, Placement, Player, Role, Scenario, Turn};
