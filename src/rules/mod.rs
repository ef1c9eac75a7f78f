//! The grid, how it slides, and the rules of a game. Nothing here does I/O, reads a clock or
//! starts a thread.
//!
//! ```
//! use arena2048::{Cell, Direction, Grid, Size, Tile};
//!
//! let mut grid = Grid::empty(Size::new(2, 3)?);
//! grid.set(Cell::new(0, 0), Tile::TWO);
//! grid.set(Cell::new(0, 2), Tile::TWO);
//! assert_eq!(grid.legal_moves().to_string(), "down,left,right");
//! assert_eq!(grid.slide(Direction::Left).grid(), "4,0,0/0,0,0".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod cell;
mod direction;
mod grid;
mod grid_text;
mod grid_typed;
mod lines;
mod narrow;
mod nibbles;
mod packed;
mod plain;
mod preset;
mod ruleset;
mod size;
mod symmetry;
#[cfg(test)]
mod tests;
mod tile;
mod vector;
#[cfg(target_arch = "x86_64")]
mod wide;

pub use cell::{Cell, Cells};
pub use direction::{Direction, Directions, ParseDirectionError};
pub(crate) use grid::Layout;
pub use grid::{Grid, Slide};
pub use grid_text::ParseGridError;
pub(crate) use narrow::Narrow;
pub(crate) use nibbles::Nibbles;
pub(crate) use packed::Packed;
pub(crate) use plain::Plain;
pub use preset::Preset;
pub use ruleset::{Rules, RulesBuilder, RulesError};
pub use size::{Size, SizeError};
pub(crate) use symmetry::{SYMMETRIES, images};
pub use tile::Tile;
pub(crate) use vector::VectorPath;
