//! What one position is worth, given the layers that are already solved.

use arena2048_game::rules::Tile;

use super::goal::{ComputerPicks, Goal, Objective};
use super::layer_positions::LayerPositions;
use super::packed_grid::PackedGrid;
use super::solver_rules::SolverRules;

/// A layer that is solved.
pub(super) struct LayerValues<'a> {
    pub positions: LayerPositions<'a>,
    pub values: StoredValues<'a>,
}

pub(super) enum StoredValues<'a> {
    Numbers(&'a [f64]),
    Ranks(&'a [u8]),
}

/// One step of the backward induction. Each method takes the layer that it must look in, and
/// returns `None` for a grid that no game reaches.
#[derive(Clone, Copy)]
pub(super) struct ValueCalculator<'a> {
    pub rules: &'a SolverRules,
    pub goal: Goal,
}

impl ValueCalculator<'_> {
    /// With `due` tiles to place. `above` has the layers after a 2 and after a 4.
    #[inline]
    pub fn before_tile(
        self,
        packed: PackedGrid,
        due: usize,
        above: &[LayerValues; 2],
    ) -> Option<f64> {
        if matches!(self.goal.objective, Objective::Tile(tile) if packed.largest() >= tile.value())
        {
            return Some(1.0);
        }
        let (mut total, mut cells, mut worst) = (0.0, 0.0, f64::INFINITY);
        for cell in self.rules.operations.empty_cells(packed) {
            let [two, four] = self.after_tiles(packed, cell, due, above)?;
            let value = self.of_cell(two, four);
            (total, cells, worst) = (total + value, cells + 1.0, worst.min(value));
        }
        Some(match self.goal.picks {
            ComputerPicks::Nothing => total / cells,
            ComputerPicks::Cell | ComputerPicks::CellAndValue => worst,
        })
    }

    /// After a 2 on `cell`, and after a 4.
    #[inline(always)]
    pub fn after_tiles(
        self,
        packed: PackedGrid,
        cell: usize,
        due: usize,
        above: &[LayerValues; 2],
    ) -> Option<[f64; 2]> {
        let after = |tile, layer| match (packed.with(cell, tile), due - 1) {
            (packed, 0) => self.before_slide(packed, layer),
            (packed, due) => self.look_up(packed, due, layer),
        };
        Some([after(Tile::TWO, &above[0])?, after(Tile::FOUR, &above[1])?])
    }

    #[inline(always)]
    pub fn of_cell(self, two: f64, four: f64) -> f64 {
        match self.goal.picks {
            ComputerPicks::CellAndValue => two.min(four),
            ComputerPicks::Nothing | ComputerPicks::Cell => {
                two + (four - two) * self.rules.four_chance
            }
        }
    }

    #[inline]
    pub fn before_slide(self, packed: PackedGrid, layer: &LayerValues) -> Option<f64> {
        let mut best = -1.0;
        if !self.rules.is_won(packed) {
            for (after, points) in self.rules.slides(packed).into_iter().flatten() {
                best = self.of_slide(after, points, layer)?.max(best);
            }
        }
        Some(if best < 0.0 {
            self.at_end(packed)
        } else {
            best
        })
    }

    #[inline(always)]
    pub fn of_slide(self, after: PackedGrid, points: u64, layer: &LayerValues) -> Option<f64> {
        let to_come = self.look_up(after, self.rules.tiles_due(after), layer)?;
        Some(match self.goal.objective {
            Objective::Score => to_come + points as f64,
            Objective::Tile(_) | Objective::Largest => to_come,
        })
    }

    #[inline(always)]
    fn look_up(self, packed: PackedGrid, due: usize, layer: &LayerValues) -> Option<f64> {
        if self.rules.is_won(packed) {
            return Some(self.at_end(packed));
        }
        let number = layer
            .positions
            .number(self.rules.operations.canonical(packed), due)?;
        Some(match layer.values {
            StoredValues::Numbers(numbers) => numbers[number],
            StoredValues::Ranks(ranks) => f64::from(1 << ranks[number]),
        })
    }

    fn at_end(self, packed: PackedGrid) -> f64 {
        match self.goal.objective {
            Objective::Score => 0.0,
            Objective::Tile(tile) => f64::from(packed.largest() >= tile.value()),
            Objective::Largest => packed.largest() as f64,
        }
    }
}
