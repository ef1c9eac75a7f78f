//! The rules as the solver sees them: where games start, which slides are accepted, and when they end.

use std::collections::{BTreeMap, BTreeSet};

use arena2048_game::rules::{Grid, Rules, Size, Tile};

use super::SolveError;
use super::packed_grid::{GridOperations, MOST_CELLS, PackedGrid, SUM_LIMIT};

/// Whether the solver takes these rules.
pub fn is_solvable(rules: &Rules) -> bool {
    check(rules).is_ok()
}

/// Canonical start grids, each with its chance.
pub(super) type Starts = BTreeMap<PackedGrid, f64>;

pub(super) struct SolverRules {
    pub operations: GridOperations,
    pub size: Size,
    pub four_chance: f64,
    pub tiles_per_turn: usize,
    allow_idle_moves: bool,
    /// The tile that ends a game, if any can.
    last_tile: Option<u64>,
    pub starts: Starts,
}

impl SolverRules {
    pub fn new(rules: &Rules) -> Result<Self, SolveError> {
        check(rules)?;
        let (size, win_tile) = (rules.size(), rules.win_tile().value());
        let operations = GridOperations::new(size);
        let starts = match rules.starts() {
            [] => random_starts(&operations, rules.start_tiles(), rules.start_four_chance()),
            grids => listed_starts(&operations, grids),
        };
        let can_win = |start: &PackedGrid| highest_sum(size, start.sum()) >= win_tile;
        Ok(Self {
            last_tile: (rules.stop_at_win() && starts.keys().any(can_win)).then_some(win_tile),
            four_chance: rules.four_chance(),
            tiles_per_turn: rules.tiles_per_turn(),
            allow_idle_moves: rules.allow_idle_moves(),
            operations,
            size,
            starts,
        })
    }

    /// All that decides where a position leads.
    pub fn settings(&self) -> String {
        let last_tile = self
            .last_tile
            .map_or("none".into(), |tile| tile.to_string());
        format!(
            "tiles_per_turn={} allow_idle_moves={} last_tile={last_tile}",
            self.tiles_per_turn, self.allow_idle_moves
        )
    }

    #[inline(always)]
    pub fn is_won(&self, packed: PackedGrid) -> bool {
        self.last_tile.is_some_and(|tile| packed.largest() >= tile)
    }

    /// The grid and the points after each direction that the referee accepts.
    #[inline(always)]
    pub fn slides(&self, packed: PackedGrid) -> [Option<(PackedGrid, u64)>; 4] {
        let may_idle =
            self.allow_idle_moves && self.operations.empty_cells(packed).next().is_some();
        let slides = self.operations.slides(packed);
        slides.map(|slide| (may_idle || slide.0 != packed).then_some(slide))
    }

    /// How many tiles follow the slide that led to `packed`.
    #[inline(always)]
    pub fn tiles_due(&self, packed: PackedGrid) -> usize {
        match self.tiles_per_turn {
            1 => 1,
            most => self.operations.empty_cells(packed).count().min(most),
        }
    }

    /// Every sum that a game from one of `starts` may have.
    pub fn sums(&self, starts: &Starts) -> BTreeSet<u64> {
        let first: BTreeSet<_> = starts.keys().map(|start| start.sum()).collect();
        let onward = |sum| (sum..=highest_sum(self.size, sum)).step_by(2);
        first.into_iter().flat_map(onward).collect()
    }
}

fn check(rules: &Rules) -> Result<(), SolveError> {
    let size = rules.size();
    if size.area() > MOST_CELLS {
        return Err(SolveError::TooLarge(size));
    }
    let longest_from = |sum| (highest_sum(size, sum) - sum) / 2;
    let mut longest = match rules.starts() {
        [] => longest_from(2 * rules.start_tiles() as u64),
        _ => 0,
    };
    for grid in rules.starts() {
        match grid.total_of_tiles() {
            SUM_LIMIT.. => return Err(SolveError::LargeStart(*grid)),
            sum => longest = longest.max(longest_from(sum)),
        }
    }
    match rules.max_moves() {
        limit if limit < longest => Err(SolveError::MoveLimit { limit, longest }),
        _ => Ok(()),
    }
}

/// A sum needs a cell for each 1 in its binary form, and grows by 2 or 4. On 9 cells it cannot pass
/// 2044, where the board is full and no two tiles are alike, nor any sum that ends in those bits.
fn highest_sum(size: Size, start: u64) -> u64 {
    (start | ((4 << size.area()) - 1)) - 3
}

pub(super) fn random_starts(operations: &GridOperations, tiles: usize, four_chance: f64) -> Starts {
    let mut starts = Starts::from([(PackedGrid(0), 1.0)]);
    for _ in 0..tiles {
        for (packed, chance) in std::mem::take(&mut starts) {
            let of_cell = chance / operations.empty_cells(packed).count() as f64;
            for cell in operations.empty_cells(packed) {
                for (tile, odds) in [(Tile::TWO, 1.0 - four_chance), (Tile::FOUR, four_chance)] {
                    if odds > 0.0 {
                        let start = operations.canonical(packed.with(cell, tile));
                        *starts.entry(start).or_default() += of_cell * odds;
                    }
                }
            }
        }
    }
    starts
}

fn listed_starts(operations: &GridOperations, grids: &[Grid]) -> Starts {
    let mut starts = Starts::new();
    for grid in grids {
        *starts
            .entry(operations.canonical(PackedGrid::of(grid)))
            .or_default() += 1.0 / grids.len() as f64;
    }
    starts
}
