//! The figures that sum up a solved board.

use std::cell::Cell;
use std::iter;

use arena2048_game::rules::{Rules, Tile};

use super::goal::{Aim, Goal};
use super::model::Model;
use super::space::Space;
use super::values::Values;
use super::{Solution, SolveError, is_solvable};
use crate::exact::{Cache, Progress};

/// Boards of up to this many cells are solved in a moment.
const FEW_CELLS: usize = 6;

#[derive(Debug)]
pub struct Answers {
    /// With the Player to move, dead ones included, folded by symmetry.
    pub positions: u64,
    pub best_mean: f64,
    /// Against a Computer that picks cell and value, from the worst start.
    pub forced_tile: u64,
    /// Each under the play that is best for that tile.
    pub chances: Vec<(Tile, f64)>,
    /// The size of the tables behind these.
    pub bytes: u64,
}

impl Answers {
    /// Builds the tables to play for the score, for the forced tile, and for `tile`. With no `tile`,
    /// it finds the chance of each one from the forced tile up, and keeps no tables to play them by.
    pub fn of(
        rules: &Rules,
        tile: Option<Tile>,
        cache: &Cache,
        progress: Progress,
    ) -> Result<Self, SolveError> {
        let model = Model::new(rules)?;
        let highest = model.sums(&model.starts).last().copied().unwrap_or(0);
        // The pass for a tile has only the positions without it to work on.
        let work_for = |tile: Tile| (3.0 * tile.value() as f64 / highest as f64).min(1.0);
        let tiles: Vec<_> = match tile {
            Some(tile) => vec![tile],
            None => iter::successors(Some(Tile::TWO), |tile| Tile::new(2 * tile.value()))
                .take_while(|tile| tile.value() <= highest)
                .collect(),
        };
        let all_work = 3.0 + tiles.iter().copied().map(work_for).sum::<f64>();
        let done = Cell::new(1.0);

        let first_pass = |share| progress(share / all_work);
        let space = Space::open(model, rules, |reach| cache.solve(reach, &first_pass))?;
        let bytes = Cell::new(space.table.bytes());
        let value = |values: Values, work: f64| {
            let before = done.replace(done.get() + work);
            let table = cache.solve(&values, &|share| {
                progress((before + share * work) / all_work)
            })?;
            bytes.set(bytes.get() + table.bytes());
            Solution::new(&space, values.goal, table).at_start()
        };
        let best_mean = value(Values::all(&space, Goal::SCORE), 1.0)?;
        let forced_tile = value(Values::all(&space, Goal::FORCE), 1.0)? as u64;

        let mut chances = Vec::new();
        for each in tiles {
            let (goal, work) = (Goal::by_luck(Aim::Tile(each)), work_for(each));
            match tile {
                Some(_) => chances.push((each, value(Values::all(&space, goal), work)?)),
                None if each.value() < forced_tile => {}
                None if each.value() == forced_tile => chances.push((each, 1.0)),
                None => match value(Values::at_start(&space, goal), work)? {
                    0.0 => break,
                    chance => chances.push((each, chance)),
                },
            }
        }
        Ok(Self {
            positions: space.count(),
            best_mean,
            forced_tile,
            chances,
            bytes: bytes.get(),
        })
    }
}

/// The best mean score, if it takes no long build. It writes nothing to the user's cache.
pub fn best_mean_at_hand(rules: &Rules) -> Option<f64> {
    if !is_solvable(rules) {
        return None;
    }
    if rules.size().area() <= FEW_CELLS {
        let scratch = tempfile::tempdir().ok()?;
        let cache = || Ok(Cache::at(scratch.path()));
        let solution = Solution::open(rules, Goal::SCORE, cache, &|_| Ok(()));
        return solution.ok()?.at_start().ok();
    }
    let (model, cache) = (Model::new(rules).ok()?, Cache::of_user().ok()?);
    let space = Space::open(model, rules, |reach| cache.find(reach).ok_or(())).ok()?;
    let values = cache.find(&Values::all(&space, Goal::SCORE))?;
    Solution::new(&space, Goal::SCORE, values).at_start().ok()
}
