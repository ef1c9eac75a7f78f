//! Playing from the tables.
#![warn(missing_docs)]

use std::fmt;
use std::sync::Arc;

use arena2048_game::agent::{Analysis, Placement, Role};
use arena2048_game::options::{Options, Preparation, PrepareError, Value, Version, same_word};
use arena2048_game::rules::{Direction, Grid, Rules, Tile};

use super::SolveError;
use super::backward_pass::{BackwardPass, layer_values};
use super::goal::{ComputerPicks, Goal, Objective};
use super::packed_grid::{PackedGrid, SUM_LIMIT};
use super::reachable::ReachablePositions;
use super::solver_rules::SolverRules;
use super::value_calculator::{LayerValues, ValueCalculator};
use crate::exact::{Cache, OnProgress, SolvedTable, TableError};

/// The version of the values that a solution gives.
const VERSION: Version = Version {
    number: 1,
    id: 0x8dacf3f8a122961a28198d5464c20c5e,
};

/// The exact value of every move on a board of up to 9 cells, for one goal. Clones share the tables.
#[derive(Clone)]
pub struct Solution {
    reachable: Arc<ReachablePositions>,
    goal: Goal,
    values: Arc<SolvedTable>,
}

impl Solution {
    /// Reads the option `goal` for one side, and returns the work of preparing: opening the tables,
    /// and building those that are missing. That fails at once on a board that is too large.
    pub fn from_options(
        options: &mut Options,
        role: Role,
    ) -> impl FnOnce(&Preparation) -> Result<Self, PrepareError> + Send + use<> {
        let objective = read_objective(options, role);
        options.depend_on(VERSION.digest());
        let has_process = check_isolation(options);
        move |preparation| {
            let picks = match (role, objective) {
                (Role::Player, Objective::Score | Objective::Tile(_)) => ComputerPicks::Nothing,
                (Role::Computer, _) if !preparation.picks_value() => ComputerPicks::Cell,
                _ => ComputerPicks::CellAndValue,
            };
            let (goal, progress) = (Goal { objective, picks }, |share| {
                preparation.progress(share)
            });
            let solution = Self::open(preparation.rules(), goal, Cache::of_user, &progress)?;
            if has_process && !solution.reachable.has_ordinary_starts {
                return Err("in a process of its own it is not told the start grids, and no ordinary game reaches these".into());
            }
            Ok(solution)
        }
    }

    pub(super) fn open(
        game_rules: &Rules,
        goal: Goal,
        cache: impl FnOnce() -> Result<Cache, TableError>,
        progress: OnProgress,
    ) -> Result<Self, SolveError> {
        let (rules, cache) = (SolverRules::new(game_rules)?, cache()?);
        let first_half = |share| progress(share / 2.0);
        let reachable =
            ReachablePositions::open(rules, game_rules, |pass| cache.solve(pass, &first_half))?;
        let values = cache.solve(&BackwardPass::all(&reachable, goal), &|share| {
            progress(0.5 + share / 2.0)
        })?;
        Ok(Self::new(&reachable, goal, values))
    }

    pub(super) fn new(
        reachable: &Arc<ReachablePositions>,
        goal: Goal,
        values: Arc<SolvedTable>,
    ) -> Self {
        Self {
            reachable: Arc::clone(reachable),
            goal,
            values,
        }
    }

    /// The value of each move that the rules accept: the points still to come, its own included, the
    /// chance of the tile, or the tile that it forces. `None` if no game reaches the grid.
    pub fn moves(&self, grid: &Grid) -> Option<Analysis> {
        let packed = self.pack(grid)?;
        let (layer, slides) = (
            self.layer(packed.sum()),
            self.reachable.rules.slides(packed),
        );
        let mut rated = Vec::with_capacity(4);
        for (direction, slide) in Direction::ALL.into_iter().zip(slides) {
            if let Some((after, points)) = slide {
                rated.push((
                    direction,
                    self.calculator().of_slide(after, points, &layer)?,
                ));
            }
        }
        // An idle move is made only where it is better than any other.
        let legal = grid.legal_moves();
        rated.sort_by_key(|&(direction, _)| !legal.contains(direction));
        Some(Analysis::from_values(rated))
    }

    /// What each placement leaves the Player with, when `due` tiles are to be placed before the next
    /// slide. They name values if the solution is for a Computer with `picks_value`. `None` if no
    /// game reaches the grid.
    pub fn placements(&self, grid: &Grid, due: usize) -> Option<Vec<(Placement, f64)>> {
        let (packed, calculator) = (self.pack(grid)?, self.calculator());
        let above = [2, 4].map(|tile| self.layer(packed.sum() + tile));
        let mut rated = Vec::new();
        for (cell, index) in grid
            .empty_cells()
            .zip(calculator.rules.operations.empty_cells(packed))
        {
            let [two, four] = calculator.after_tiles(packed, index, due.max(1), &above)?;
            let at = Placement::at(cell);
            match self.goal.picks {
                ComputerPicks::CellAndValue => {
                    rated.extend([
                        (at.with_tile(Tile::TWO), two),
                        (at.with_tile(Tile::FOUR), four),
                    ]);
                }
                ComputerPicks::Nothing | ComputerPicks::Cell => {
                    rated.push((at, calculator.of_cell(two, four)))
                }
            }
        }
        Some(rated)
    }

    /// The value of the game: the mean over its starts, or the worst of them if the Computer picks
    /// both cell and value.
    pub(super) fn at_start(&self) -> Result<f64, TableError> {
        let starts = self.reachable.rules.starts.iter().map(|(&start, &chance)| {
            let value = self
                .calculator()
                .before_slide(start, &self.layer(start.sum()));
            Some((value?, chance))
        });
        let starts: Option<Vec<_>> = starts.collect();
        let starts = starts.ok_or(TableError::Inconsistent)?.into_iter();
        Ok(match self.goal.picks {
            ComputerPicks::CellAndValue => {
                starts.fold(f64::INFINITY, |worst, (value, _)| worst.min(value))
            }
            ComputerPicks::Nothing | ComputerPicks::Cell => {
                starts.map(|(value, chance)| value * chance).sum()
            }
        })
    }

    fn pack(&self, grid: &Grid) -> Option<PackedGrid> {
        (grid.size() == self.reachable.rules.size && grid.total_of_tiles() < SUM_LIMIT)
            .then(|| PackedGrid::of(grid))
    }

    fn layer(&self, sum: u64) -> LayerValues<'_> {
        layer_values(
            self.reachable.positions(sum),
            self.goal,
            self.values.layer(sum),
        )
    }

    fn calculator(&self) -> ValueCalculator<'_> {
        let (rules, goal) = (&self.reachable.rules, self.goal);
        ValueCalculator { rules, goal }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({} {})", self.reachable.rules.size, self.goal)
    }
}

fn read_objective(options: &mut Options, role: Role) -> Objective {
    let words = [("score", Objective::Score), ("force", Objective::Largest)];
    let ((default_word, default), work_until_done) = match role {
        Role::Player => (
            words[0],
            "the best mean score, the best chance of a tile, or the largest tile that it can force",
        ),
        Role::Computer => (
            words[1],
            "what to minimise: the score, the chance of a tile, or with `force` the largest tile",
        ),
    };
    let read = |value: &Value| match value.as_integer() {
        Some(number) => {
            let tile = Tile::new(number.try_into().ok()?)?;
            Some((Objective::Tile(tile), Value::Integer(number)))
        }
        None => {
            let typed = value.as_text()?;
            let (word, objective) = words.into_iter().find(|(word, _)| same_word(word, typed))?;
            Some((objective, Value::text(word)))
        }
    };
    let expected = "`score`, `force` or a tile like 512";
    let objective = options.custom(
        "goal",
        expected,
        Some(Value::text(default_word)),
        work_until_done,
        read,
    );
    objective.unwrap_or(default)
}

/// Refuses a sandbox, and returns whether the entrant is to run in its own process.
fn check_isolation(options: &mut Options) -> bool {
    let given = |key| options.given(key).map(|setting| &setting.value);
    let isolation = given("isolation").and_then(Value::as_text);
    let has_process =
        given("memory_mb").is_some() || isolation.is_some_and(|word| same_word("process", word));
    Cache::reject_sandbox(options);
    has_process
}
