//! Expectimax with an evaluation that rates many grids in one call.
//!
//! With no margin and no clock, the leaves that a search visits do not depend on their values. So a
//! first search only notes them, they are rated together, and a second search looks the values up.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use arena2048_ai::search::{Evaluation, Expectimax, Limit};
use arena2048_game::agent::{Analysis, Player, Scenario, Turn};
use arena2048_game::rules::{Direction, Grid};

use crate::watcher::lock;

/// The most grids in one call.
const MOST_AT_ONCE: usize = 1 << 16;

/// Gives a value for each grid, or `None` if it has failed.
pub type RateAll = Arc<dyn Fn(&[Grid]) -> Option<Vec<f64>> + Send + Sync>;

pub struct BatchedExpectimax {
    rate_all: RateAll,
    leaves: Arc<Leaves>,
    search: Expectimax<Arc<Leaves>>,
}

struct Leaves {
    seen: Mutex<Seen>,
    adds_points: bool,
    loss_cost: Option<f64>,
}

#[derive(Default)]
struct Seen {
    /// In the order that they were met, so that a game repeats to the last bit.
    grids: Vec<Grid>,
    places: HashMap<Grid, usize>,
    /// Empty during the first search.
    values: Vec<f64>,
}

impl Evaluation for Leaves {
    fn evaluate(&self, grid: &Grid) -> f64 {
        let Seen {
            grids,
            places,
            values,
        } = &mut *lock(&self.seen);
        let place = *places.entry(*grid).or_insert_with(|| {
            grids.push(*grid);
            grids.len() - 1
        });
        values.get(place).copied().unwrap_or(0.0)
    }

    fn adds_points(&self) -> bool {
        self.adds_points
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        self.loss_cost.map(|cost| self.evaluate(grid) - cost)
    }
}

impl BatchedExpectimax {
    pub fn new(rate_all: RateAll, limit: Limit, adds_points: bool, loss_cost: Option<f64>) -> Self {
        let leaves = Arc::new(Leaves {
            seen: Mutex::default(),
            adds_points,
            loss_cost,
        });
        let search = Expectimax::new(Arc::clone(&leaves), limit);
        Self {
            rate_all,
            leaves,
            search,
        }
    }

    fn analyse(&mut self, turn: &Turn) -> Analysis {
        let untimed = Scenario::new(turn.grid()).rules(turn.rules().clone());
        *lock(&self.leaves.seen) = Seen::default();
        untimed.ask(|turn| self.search.analyse(turn));
        {
            let Seen { grids, values, .. } = &mut *lock(&self.leaves.seen);
            values.extend(
                grids
                    .chunks(MOST_AT_ONCE)
                    .map_while(&*self.rate_all)
                    .flatten(),
            );
        }
        untimed.ask(|turn| self.search.analyse(turn))
    }
}

impl Player for BatchedExpectimax {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let mut legal = turn.legal_moves();
        let best = if legal.len() == 1 {
            legal.next()
        } else {
            self.analyse(turn).best()
        };
        best.expect("a Player has a legal move")
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        Some(self.analyse(turn))
    }
}
