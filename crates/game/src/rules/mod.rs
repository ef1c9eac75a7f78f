//! The grid, how it slides, and the rules of a game. Nothing here does I/O, reads a clock or
//! starts a thread.

mod bitboard;
mod bits;
mod byte_board;
mod cell;
mod direction;
mod double_bitboard;
mod grid;
mod grid_ranks;
mod grid_text;
mod grid_typed;
mod lines;
mod preset;
mod ruleset;
mod size;
mod small_bitboard;
mod symmetry;
#[cfg(test)]
mod tests;
mod tile;
mod vector_path;
#[cfg(target_arch = "x86_64")]
mod vector_slide;

pub use bitboard::Bitboard;
pub use byte_board::ByteBoard;
pub use cell::{Cell, Cells};
pub use direction::{Direction, Directions, ParseDirectionError};
pub use double_bitboard::DoubleBitboard;
pub use grid::{Grid, Layout, Slide};
pub use grid_text::ParseGridError;
pub use preset::Preset;
pub use ruleset::Rules;
pub use ruleset::builder::{RulesBuilder, RulesError};
pub use size::{Size, SizeError};
pub use small_bitboard::SmallBitboard;
pub use symmetry::{SYMMETRIES, images};
pub use tile::Tile;
pub use vector_path::VectorPath;
