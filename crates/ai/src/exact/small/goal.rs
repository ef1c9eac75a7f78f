//! What the two sides play for, and so what a position is worth.

use std::fmt;

use arena2048_game::rules::Tile;

/// What the Player maximises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Objective {
    /// The points still to come.
    Score,
    /// The chance of this tile, or a larger one.
    Tile(Tile),
    /// The largest tile at the end.
    Largest,
}

/// What the Computer picks to hinder the Player. The rest is random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ComputerPicks {
    Nothing,
    Cell,
    CellAndValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub objective: Objective,
    pub picks: ComputerPicks,
}

impl Goal {
    pub const SCORE: Self = Self::with_random_tiles(Objective::Score);
    /// Its values are all tiles, and so are stored as a byte each.
    pub const FORCE: Self = Self {
        objective: Objective::Largest,
        picks: ComputerPicks::CellAndValue,
    };

    pub const fn with_random_tiles(objective: Objective) -> Self {
        let picks = ComputerPicks::Nothing;
        Self { objective, picks }
    }
}

/// For the name of a folder.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.objective {
            Objective::Score => write!(f, "score"),
            Objective::Tile(tile) => write!(f, "tile{tile}"),
            Objective::Largest => write!(f, "largest"),
        }?;
        f.write_str(match self.picks {
            ComputerPicks::Nothing => "",
            ComputerPicks::Cell => "-worst-cell",
            ComputerPicks::CellAndValue => "-worst-tile",
        })
    }
}
