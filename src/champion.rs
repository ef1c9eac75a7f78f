//! The strongest Player here, for 4x4. docs/figures.md has its figures.
//!
//! The plan is that of the record holders, macroxue/2048-ai and game-difficulty/2048EndgameTablebase:
//! search while the game is easy, and look the move up once the large tiles fill a corner.

pub use arena2048_ai::champion::{Champion, Knowledge};
