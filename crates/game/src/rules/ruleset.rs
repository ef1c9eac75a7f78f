//! The rules of a game: a preset and what overrides it.
#![warn(missing_docs)]

pub(super) mod builder;

use std::fmt;
use std::sync::Arc;

use super::{Grid, Preset, Size, Tile};
use crate::random::Digest;

/// Checked rules. The default is the original game.
///
/// ```
/// use arena2048::{Preset, Rules, Size};
///
/// let rules = Rules::builder(Preset::Double).size(Size::new(5, 5)?).build()?;
/// assert_eq!(rules.tiles_per_turn(), 2);
/// assert_eq!(rules.to_string(), "double size=5x5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    preset: Preset,
    size: Size,
    four_chance: f64,
    start_tiles: usize,
    /// `None` follows `four_chance`.
    start_four_chance: Option<f64>,
    tiles_per_turn: usize,
    win_tile: Tile,
    stop_at_win: bool,
    allow_idle_moves: bool,
    max_moves: u64,
    starts: Arc<[Grid]>,
}

impl Default for Rules {
    fn default() -> Self {
        Preset::Classic.into()
    }
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Self {
        let classic = Self {
            preset,
            size: Size::CLASSIC,
            four_chance: 0.1,
            start_tiles: 2,
            start_four_chance: None,
            tiles_per_turn: 1,
            win_tile: const { Tile::new(2048).unwrap() },
            stop_at_win: false,
            allow_idle_moves: false,
            max_moves: 1_000_000,
            starts: Arc::default(),
        };
        match preset {
            Preset::Classic => classic,
            Preset::Course => Self {
                allow_idle_moves: true,
                ..classic
            },
            Preset::Double => Self {
                tiles_per_turn: 2,
                four_chance: 0.25,
                ..classic
            },
            Preset::Even => Self {
                start_four_chance: Some(0.0),
                four_chance: 0.5,
                allow_idle_moves: true,
                stop_at_win: true,
                ..classic
            },
        }
    }
}

impl Rules {
    #[doc(hidden)]
    pub fn classic_on(size: Size) -> Self {
        let classic = Self::default();
        Self { size, ..classic }
    }

    /// The same rules, with start tiles drawn in place of any start grids.
    #[doc(hidden)]
    pub fn without_starts(&self) -> Self {
        let starts = Arc::default();
        Self {
            starts,
            ..self.clone()
        }
    }

    /// The preset that these rules started from.
    pub fn preset(&self) -> Preset {
        self.preset
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The chance that a new tile is a 4, not a 2.
    pub fn four_chance(&self) -> f64 {
        self.four_chance
    }

    /// How many tiles the referee places before the first move.
    pub fn start_tiles(&self) -> usize {
        self.start_tiles
    }

    /// The chance that a start tile is a 4.
    pub fn start_four_chance(&self) -> f64 {
        self.start_four_chance.unwrap_or(self.four_chance)
    }

    /// How many tiles follow a move, as far as there are empty cells.
    pub fn tiles_per_turn(&self) -> usize {
        self.tiles_per_turn
    }

    /// A game is won once it has this tile or a larger one.
    pub fn win_tile(&self) -> Tile {
        self.win_tile
    }

    /// Whether a game ends as soon as it is won.
    pub fn stop_at_win(&self) -> bool {
        self.stop_at_win
    }

    /// Whether a move that changes nothing is accepted while a cell is empty. A tile follows it.
    pub fn allow_idle_moves(&self) -> bool {
        self.allow_idle_moves
    }

    /// A game ends after this many moves.
    pub fn max_moves(&self) -> u64 {
        self.max_moves
    }

    /// The grids that games start from, dealt in turn. With none, start tiles are drawn.
    pub fn starts(&self) -> &[Grid] {
        &self.starts
    }

    /// Every rule but the start grids, as its key and its value in text.
    #[doc(hidden)]
    pub fn fields(&self) -> [(&'static str, String); 9] {
        [
            ("size", self.size.to_string()),
            ("four_chance", self.four_chance.to_string()),
            ("start_tiles", self.start_tiles.to_string()),
            ("start_four_chance", self.start_four_chance().to_string()),
            ("tiles_per_turn", self.tiles_per_turn.to_string()),
            ("win_tile", self.win_tile.to_string()),
            ("stop_at_win", self.stop_at_win.to_string()),
            ("allow_idle_moves", self.allow_idle_moves.to_string()),
            ("max_moves", self.max_moves.to_string()),
        ]
    }
}

/// Writes the preset and what overrides it: `classic size=5x5 four_chance=0.2`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.preset)?;
        let mut usual = Self::from(self.preset);
        // A start chance that merely follows `four_chance` is no override of its own.
        usual.start_four_chance.get_or_insert(self.four_chance);
        for ((key, value), (_, usual_value)) in self.fields().into_iter().zip(usual.fields()) {
            if value != usual_value {
                write!(f, " {key}={value}")?;
            }
        }
        match self.starts() {
            [] => Ok(()),
            [grid] => write!(f, " start={grid}"),
            // This label stands on every row of results, so a list is only summed up.
            grids => {
                let digest = Digest::of(grids.iter().map(Grid::to_string));
                write!(f, " start={}-grids-{digest}", grids.len())
            }
        }
    }
}
