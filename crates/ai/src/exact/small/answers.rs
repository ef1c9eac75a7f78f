//! The figures that sum up a solved board.

use std::cell::Cell;
use std::iter;

use arena2048_game::rules::{Rules, Tile};

use super::backward_pass::BackwardPass;
use super::goal::{Goal, Objective};
use super::reachable::ReachablePositions;
use super::solver_rules::SolverRules;
use super::{Solution, SolveError, is_solvable};
use crate::exact::{Cache, OnProgress};

/// Boards of up to this many cells are solved in a moment.
const FEW_CELLS: usize = 6;

#[derive(Debug)]
pub struct Answers {
    /// The positions with the Player to move, lost ones included. Symmetric ones count once.
    pub positions: u64,
    pub best_mean: f64,
    /// The largest tile that the Player can always reach, from the worst start, against a Computer
    /// that picks cell and value.
    pub forced_tile: u64,
    /// The chance of each tile, under the play that is best for that tile.
    pub chances: Vec<(Tile, f64)>,
    /// The size of the tables that these figures came from.
    pub bytes: u64,
}

impl Answers {
    /// Builds the tables to play for the score, for the forced tile, and for `tile`. With no `tile`,
    /// it finds the chance of each one from the forced tile up, and keeps no tables to play them by.
    pub fn of(
        game_rules: &Rules,
        tile: Option<Tile>,
        cache: &Cache,
        progress: OnProgress,
    ) -> Result<Self, SolveError> {
        let rules = SolverRules::new(game_rules)?;
        let highest = rules.sums(&rules.starts).last().copied().unwrap_or(0);
        // The pass for a tile only has to solve the positions that lack it.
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
        let reachable =
            ReachablePositions::open(rules, game_rules, |pass| cache.solve(pass, &first_pass))?;
        let bytes = Cell::new(reachable.table.bytes());
        let value = |values: BackwardPass, work: f64| {
            let before = done.replace(done.get() + work);
            let table = cache.solve(&values, &|share| {
                progress((before + share * work) / all_work)
            })?;
            bytes.set(bytes.get() + table.bytes());
            Solution::new(&reachable, values.goal, table).at_start()
        };
        let best_mean = value(BackwardPass::all(&reachable, Goal::SCORE), 1.0)?;
        let forced_tile = value(BackwardPass::all(&reachable, Goal::FORCE), 1.0)? as u64;

        let mut chances = Vec::new();
        for each in tiles {
            let (goal, work) = (
                Goal::with_random_tiles(Objective::Tile(each)),
                work_for(each),
            );
            match tile {
                Some(_) => chances.push((each, value(BackwardPass::all(&reachable, goal), work)?)),
                None if each.value() < forced_tile => {}
                None if each.value() == forced_tile => chances.push((each, 1.0)),
                None => match value(BackwardPass::at_start(&reachable, goal), work)? {
                    0.0 => break,
                    chance => chances.push((each, chance)),
                },
            }
        }
        Ok(Self {
            positions: reachable.count(),
            best_mean,
            forced_tile,
            chances,
            bytes: bytes.get(),
        })
    }
}

/// The best mean score, if it takes no long build. It writes nothing to the user's cache.
pub fn best_mean_at_hand(game_rules: &Rules) -> Option<f64> {
    if !is_solvable(game_rules) {
        return None;
    }
    if game_rules.size().area() <= FEW_CELLS {
        let scratch = tempfile::tempdir().ok()?;
        let cache = || Ok(Cache::at(scratch.path()));
        let solution = Solution::open(game_rules, Goal::SCORE, cache, &|_| Ok(()));
        return solution.ok()?.at_start().ok();
    }
    let (rules, cache) = (SolverRules::new(game_rules).ok()?, Cache::of_user().ok()?);
    let reachable =
        ReachablePositions::open(rules, game_rules, |pass| cache.find(pass).ok_or(())).ok()?;
    let values = cache.find(&BackwardPass::all(&reachable, Goal::SCORE))?;
    Solution::new(&reachable, Goal::SCORE, values)
        .at_start()
        .ok()
}
