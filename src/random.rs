//! Deals, and the random streams that they give. The same seed gives the same numbers on every
//! machine and in every version.
//!
//! ```
//! use arena2048::game::Game;
//! use arena2048::{Deal, Rules};
//!
//! // What every Player starts from in game 17 of seed 1.
//! let start = |deal| Game::new(&Rules::default(), deal).grid();
//! assert_eq!(start(Deal::new(1, 17)), start(Deal::new(1, 17)));
//! assert_ne!(start(Deal::new(1, 17)), start(Deal::new(1, 18)));
//! ```

pub use arena2048_game::random::{Deal, Rng};
