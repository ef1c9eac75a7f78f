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

pub use arena2048_game::rules::{
    Cell, Cells, Direction, Directions, Grid, ParseDirectionError, ParseGridError, Preset, Rules,
    RulesBuilder, RulesError, Size, SizeError, Slide, Tile,
};
