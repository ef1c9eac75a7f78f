//! What the two sides play for, and so what a position is worth.

use std::fmt;

use arena2048_game::rules::Tile;

use super::board::Code;
use super::model::Model;
use super::positions::Positions;

/// What the Player wants as high as can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// The points still to come.
    Score,
    /// The chance of this tile, or a larger one.
    Tile(Tile),
    /// The largest tile at the end.
    Largest,
}

/// What the Computer picks to thwart the Player. The rest is luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Picks {
    Nothing,
    Cell,
    CellAndValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub aim: Aim,
    pub picks: Picks,
}

impl Goal {
    pub const SCORE: Self = Self::by_luck(Aim::Score);
    /// Its values are all tiles, and so are stored as a byte each.
    pub const FORCE: Self = Self {
        aim: Aim::Largest,
        picks: Picks::CellAndValue,
    };

    pub const fn by_luck(aim: Aim) -> Self {
        let picks = Picks::Nothing;
        Self { aim, picks }
    }
}

/// For the name of a folder.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.aim {
            Aim::Score => write!(f, "score"),
            Aim::Tile(tile) => write!(f, "tile{tile}"),
            Aim::Largest => write!(f, "largest"),
        }?;
        f.write_str(match self.picks {
            Picks::Nothing => "",
            Picks::Cell => "-worst-cell",
            Picks::CellAndValue => "-worst-tile",
        })
    }
}

/// A layer that is solved.
pub(super) struct Valued<'a> {
    pub positions: Positions<'a>,
    pub values: Stored<'a>,
}

pub(super) enum Stored<'a> {
    Numbers(&'a [f64]),
    Ranks(&'a [u8]),
}

/// One step of the backward induction. Each method takes the layer that it must look in, and gives
/// `None` for a grid that no game reaches.
#[derive(Clone, Copy)]
pub(super) struct Rater<'a> {
    pub model: &'a Model,
    pub goal: Goal,
}

impl Rater<'_> {
    /// With `due` tiles to place. `above` has the layers after a 2 and after a 4.
    #[inline]
    pub fn before_tile(self, code: Code, due: usize, above: &[Valued; 2]) -> Option<f64> {
        if matches!(self.goal.aim, Aim::Tile(tile) if code.largest() >= tile.value()) {
            return Some(1.0);
        }
        let (mut total, mut cells, mut worst) = (0.0, 0.0, f64::INFINITY);
        for cell in self.model.board.empty_cells(code) {
            let [two, four] = self.after_tiles(code, cell, due, above)?;
            let value = self.of_cell(two, four);
            (total, cells, worst) = (total + value, cells + 1.0, worst.min(value));
        }
        Some(match self.goal.picks {
            Picks::Nothing => total / cells,
            Picks::Cell | Picks::CellAndValue => worst,
        })
    }

    /// After a 2 on `cell`, and after a 4.
    #[inline(always)]
    pub fn after_tiles(
        self,
        code: Code,
        cell: usize,
        due: usize,
        above: &[Valued; 2],
    ) -> Option<[f64; 2]> {
        let after = |tile, layer| match (code.with(cell, tile), due - 1) {
            (code, 0) => self.before_slide(code, layer),
            (code, due) => self.look_up(code, due, layer),
        };
        Some([after(Tile::TWO, &above[0])?, after(Tile::FOUR, &above[1])?])
    }

    #[inline(always)]
    pub fn of_cell(self, two: f64, four: f64) -> f64 {
        match self.goal.picks {
            Picks::CellAndValue => two.min(four),
            Picks::Nothing | Picks::Cell => two + (four - two) * self.model.four_chance,
        }
    }

    #[inline]
    pub fn before_slide(self, code: Code, layer: &Valued) -> Option<f64> {
        let mut best = -1.0;
        if !self.model.is_won(code) {
            for (after, points) in self.model.slides(code).into_iter().flatten() {
                best = self.of_slide(after, points, layer)?.max(best);
            }
        }
        Some(if best < 0.0 { self.at_end(code) } else { best })
    }

    #[inline(always)]
    pub fn of_slide(self, after: Code, points: u64, layer: &Valued) -> Option<f64> {
        let to_come = self.look_up(after, self.model.tiles_due(after), layer)?;
        Some(match self.goal.aim {
            Aim::Score => to_come + points as f64,
            Aim::Tile(_) | Aim::Largest => to_come,
        })
    }

    #[inline(always)]
    fn look_up(self, code: Code, due: usize, layer: &Valued) -> Option<f64> {
        if self.model.is_won(code) {
            return Some(self.at_end(code));
        }
        let number = layer.positions.number(self.model.board.fold(code), due)?;
        Some(match layer.values {
            Stored::Numbers(numbers) => numbers[number],
            Stored::Ranks(ranks) => f64::from(1 << ranks[number]),
        })
    }

    fn at_end(self, code: Code) -> f64 {
        match self.goal.aim {
            Aim::Score => 0.0,
            Aim::Tile(tile) => f64::from(code.largest() >= tile.value()),
            Aim::Largest => code.largest() as f64,
        }
    }
}
