//! Playing from the tables.

use std::fmt;
use std::sync::Arc;

use arena2048_game::agent::{Analysis, Placement, Role};
use arena2048_game::options::{Options, Preparation, PrepareError, Value, Version, same_word};
use arena2048_game::rules::{Direction, Grid, Rules, Tile};

use super::SolveError;
use super::board::{Code, SUM_LIMIT};
use super::goal::{Aim, Goal, Picks, Rater, Valued};
use super::model::Model;
use super::space::Space;
use super::values::{Values, valued};
use crate::exact::{Cache, Progress, Table, TableError};

/// Of the values that a solution gives.
const VERSION: Version = Version {
    number: 1,
    id: 0x8dacf3f8a122961a28198d5464c20c5e,
};

/// The exact value of every move on a board of up to 9 cells, for one goal. Clones share the tables.
#[derive(Clone)]
pub struct Solution {
    space: Arc<Space>,
    goal: Goal,
    values: Arc<Table>,
}

impl Solution {
    /// Reads the option `goal` for one side, and returns the work of preparing: opening the tables,
    /// and building those that are missing. That fails at once on a board that is too large.
    pub fn from_options(
        options: &mut Options,
        role: Role,
    ) -> impl FnOnce(&Preparation) -> Result<Self, PrepareError> + Send + use<> {
        let aim = read_aim(options, role);
        options.depend_on(VERSION.digest());
        let has_process = read_containment(options);
        move |preparation| {
            let picks = match (role, aim) {
                (Role::Player, Aim::Score | Aim::Tile(_)) => Picks::Nothing,
                (Role::Computer, _) if !preparation.picks_value() => Picks::Cell,
                _ => Picks::CellAndValue,
            };
            let (goal, progress) = (Goal { aim, picks }, |share| preparation.progress(share));
            let solution = Self::open(preparation.rules(), goal, Cache::of_user, &progress)?;
            if has_process && !solution.space.is_ordinary {
                return Err("in a process of its own it is not told the start grids, and no ordinary game reaches these".into());
            }
            Ok(solution)
        }
    }

    pub(super) fn open(
        rules: &Rules,
        goal: Goal,
        cache: impl FnOnce() -> Result<Cache, TableError>,
        progress: Progress,
    ) -> Result<Self, SolveError> {
        let (model, cache) = (Model::new(rules)?, cache()?);
        let first_half = |share| progress(share / 2.0);
        let space = Space::open(model, rules, |reach| cache.solve(reach, &first_half))?;
        let values = cache.solve(&Values::all(&space, goal), &|share| {
            progress(0.5 + share / 2.0)
        })?;
        Ok(Self::new(&space, goal, values))
    }

    pub(super) fn new(space: &Arc<Space>, goal: Goal, values: Arc<Table>) -> Self {
        Self {
            space: Arc::clone(space),
            goal,
            values,
        }
    }

    /// The value of each move that the rules accept: the points still to come, its own included, the
    /// chance of the tile, or the tile that it forces. `None` if no game reaches the grid.
    pub fn moves(&self, grid: &Grid) -> Option<Analysis> {
        let code = self.code_of(grid)?;
        let (layer, slides) = (self.layer(code.sum()), self.space.model.slides(code));
        let mut rated = Vec::with_capacity(4);
        for (direction, slide) in Direction::ALL.into_iter().zip(slides) {
            if let Some((after, points)) = slide {
                rated.push((direction, self.rater().of_slide(after, points, &layer)?));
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
        let (code, rater) = (self.code_of(grid)?, self.rater());
        let above = [2, 4].map(|tile| self.layer(code.sum() + tile));
        let mut rated = Vec::new();
        for (cell, index) in grid.empty_cells().zip(rater.model.board.empty_cells(code)) {
            let [two, four] = rater.after_tiles(code, index, due.max(1), &above)?;
            let at = Placement::at(cell);
            match self.goal.picks {
                Picks::CellAndValue => {
                    rated.extend([
                        (at.with_tile(Tile::TWO), two),
                        (at.with_tile(Tile::FOUR), four),
                    ]);
                }
                Picks::Nothing | Picks::Cell => rated.push((at, rater.of_cell(two, four))),
            }
        }
        Some(rated)
    }

    /// The value of the game: the mean over its starts, or the worst of them where all is picked.
    pub(super) fn at_start(&self) -> Result<f64, TableError> {
        let starts = self.space.model.starts.iter().map(|(&start, &chance)| {
            let value = self.rater().before_slide(start, &self.layer(start.sum()));
            Some((value?, chance))
        });
        let starts: Option<Vec<_>> = starts.collect();
        let starts = starts.ok_or(TableError::Contradictory)?.into_iter();
        Ok(match self.goal.picks {
            Picks::CellAndValue => starts.fold(f64::INFINITY, |worst, (value, _)| worst.min(value)),
            Picks::Nothing | Picks::Cell => starts.map(|(value, chance)| value * chance).sum(),
        })
    }

    fn code_of(&self, grid: &Grid) -> Option<Code> {
        (grid.size() == self.space.model.size && grid.sum() < SUM_LIMIT).then(|| Code::of(grid))
    }

    fn layer(&self, sum: u64) -> Valued<'_> {
        valued(self.space.positions(sum), self.goal, self.values.layer(sum))
    }

    fn rater(&self) -> Rater<'_> {
        let (model, goal) = (&self.space.model, self.goal);
        Rater { model, goal }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({} {})", self.space.model.size, self.goal)
    }
}

fn read_aim(options: &mut Options, role: Role) -> Aim {
    let words = [("score", Aim::Score), ("force", Aim::Largest)];
    let ((default_word, default), help) = match role {
        Role::Player => (
            words[0],
            "the best mean score, the best chance of a tile, or the largest tile that it can force",
        ),
        Role::Computer => (
            words[1],
            "what to hold down: the score, the chance of a tile, or with `force` the largest tile",
        ),
    };
    let read = |value: &Value| match value.as_integer() {
        Some(number) => {
            let tile = Tile::new(number.try_into().ok()?)?;
            Some((Aim::Tile(tile), Value::Integer(number)))
        }
        None => {
            let typed = value.as_text()?;
            let (word, aim) = words.into_iter().find(|(word, _)| same_word(word, typed))?;
            Some((aim, Value::text(word)))
        }
    };
    let expected = "`score`, `force` or a tile like 512";
    let aim = options.custom(
        "goal",
        expected,
        Some(Value::text(default_word)),
        help,
        read,
    );
    aim.unwrap_or(default)
}

/// Returns whether the entrant is to run in a process of its own.
fn read_containment(options: &mut Options) -> bool {
    let given = |key| options.given(key).map(|setting| &setting.value);
    let isolation = given("isolation").and_then(Value::as_text);
    let has_process =
        given("memory_mb").is_some() || isolation.is_some_and(|word| same_word("process", word));
    Cache::reject_sandbox(options);
    has_process
}
