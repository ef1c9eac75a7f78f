//! Unchecked rules, and the checks that make them [`Rules`].
#![warn(missing_docs)]

use crate::rules::{Grid, Preset, Rules, Size, Tile};

const LARGEST_START_TILE: u64 = 1 << 30;

/// Rules that have not been checked yet. Each method overrides the [`Rules`] method of its name.
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    rules: Rules,
    /// Kept apart, since start grids set the size unless it was given.
    size: Option<Size>,
}

/// A rule that no game can follow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}`: expected {expected}, found {found}")]
pub struct RulesError {
    key: &'static str,
    expected: String,
    found: String,
    start_index: Option<usize>,
}

impl RulesError {
    fn new(key: &'static str, expected: impl Into<String>, found: impl ToString) -> Self {
        Self {
            key,
            expected: expected.into(),
            found: found.to_string(),
            start_index: None,
        }
    }

    /// The `[rules]` key at fault.
    pub fn key(&self) -> &str {
        self.key
    }

    /// Which of the start grids is at fault, if one is.
    #[doc(hidden)]
    pub fn start_index(&self) -> Option<usize> {
        self.start_index
    }
}

impl Rules {
    /// Starts from `preset`, to override some of it.
    pub fn builder(preset: Preset) -> RulesBuilder {
        RulesBuilder::new(preset)
    }
}

impl RulesBuilder {
    fn new(preset: Preset) -> Self {
        let rules = preset.into();
        Self { rules, size: None }
    }

    /// The board's rows and columns.
    pub fn size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// From 0 to 1.
    pub fn four_chance(mut self, chance: f64) -> Self {
        self.rules.four_chance = chance;
        self
    }

    /// From 1 to the number of cells.
    pub fn start_tiles(mut self, count: usize) -> Self {
        self.rules.start_tiles = count;
        self
    }

    /// From 0 to 1. Unless this or the preset sets it, it follows `four_chance`.
    pub fn start_four_chance(mut self, chance: f64) -> Self {
        self.rules.start_four_chance = Some(chance);
        self
    }

    /// From 1 to the number of cells.
    pub fn tiles_per_turn(mut self, count: usize) -> Self {
        self.rules.tiles_per_turn = count;
        self
    }

    /// 4 or more.
    pub fn win_tile(mut self, tile: Tile) -> Self {
        self.rules.win_tile = tile;
        self
    }

    /// Whether a game ends as soon as it is won.
    pub fn stop_at_win(mut self, stop: bool) -> Self {
        self.rules.stop_at_win = stop;
        self
    }

    /// Whether a move that changes nothing is accepted while a cell is empty.
    pub fn allow_idle_moves(mut self, allow: bool) -> Self {
        self.rules.allow_idle_moves = allow;
        self
    }

    /// 1 or more.
    pub fn max_moves(mut self, count: u64) -> Self {
        self.rules.max_moves = count;
        self
    }

    /// Grids of one size, which they set. Each needs a tile, and none may hold one above 2^30.
    pub fn starts(mut self, grids: impl IntoIterator<Item = Grid>) -> Self {
        self.rules.starts = grids.into_iter().collect();
        self
    }

    /// Checks the rules, alone and against each other.
    pub fn build(self) -> Result<Rules, RulesError> {
        let mut rules = self.rules;
        let size_of_starts = rules.starts.first().map(Grid::size);
        rules.size = self.size.or(size_of_starts).unwrap_or(rules.size);

        for (key, chance) in [
            ("four_chance", rules.four_chance),
            ("start_four_chance", rules.start_four_chance()),
        ] {
            if !(0.0..=1.0).contains(&chance) {
                return Err(RulesError::new(key, "a number from 0 to 1", chance));
            }
        }
        for (key, count) in [
            ("start_tiles", rules.start_tiles),
            ("tiles_per_turn", rules.tiles_per_turn),
        ] {
            let (size, area) = (rules.size, rules.size.area());
            if !(1..=area).contains(&count) {
                let expected = format!("from 1 to {area} tiles on a {size} board");
                return Err(RulesError::new(key, expected, count));
            }
        }
        if rules.win_tile < Tile::FOUR {
            return Err(RulesError::new("win_tile", "4 or more", rules.win_tile));
        }
        if rules.max_moves == 0 {
            return Err(RulesError::new("max_moves", "1 or more", 0));
        }
        for (index, grid) in rules.starts.iter().enumerate() {
            check_start(grid, rules.size).map_err(|error| RulesError {
                start_index: Some(index),
                ..error
            })?;
        }
        Ok(rules)
    }
}

fn check_start(grid: &Grid, size: Size) -> Result<(), RulesError> {
    if grid.size() != size {
        let expected = format!("a {size} grid");
        return Err(RulesError::new("start", expected, grid.size()));
    }
    match grid.max_tile() {
        None => Err(RulesError::new("start", "at least one tile", "none")),
        Some(tile) if tile.value() > LARGEST_START_TILE => {
            let expected = format!("tiles within the limit of 2^30 ({LARGEST_START_TILE})");
            Err(RulesError::new("start", expected, tile))
        }
        Some(_) => Ok(()),
    }
}
