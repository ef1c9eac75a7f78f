//! Finding out which games a folder holds, and where each is in its files.

mod byte_ranges;
mod game_file;
mod plain_games;
mod saved_games;

pub(super) use byte_ranges::ByteRanges;
pub(super) use game_file::GameFile;
pub use plain_games::plain_games_csv;
pub(super) use saved_games::{SavedGames, Split};
