//! The strongest Player here, for 4x4. docs/figures.md has its figures.
//!
//! The plan is that of the record holders, macroxue/2048-ai and game-difficulty/2048EndgameTablebase:
//! search while the game is easy, and look the move up once the large tiles fill a corner.

mod effort;
mod formations;
mod knowledge;
mod lookup;
mod slope;
#[cfg(test)]
mod tests;

use arena2048_game::agent::{Analysis, Player, Turn};
use arena2048_game::rules::{Cell, Direction, Grid};
use effort::Effort;
pub use knowledge::{Knowledge, open_tables};
use lookup::look_up;
use slope::Slope;

use crate::learn::Network;
use crate::search::{Expectimax, Limit, Minimax};

/// A smaller tile than this finds its way back to a corner without help.
const SMALLEST_CORNER_TILE: u64 = 1024;

/// A Player that takes each move from the first of these that knows the position: an endgame table;
/// the network, while the largest tile is out of its corner; a search that keeps the tiles sloping
/// to that corner. Against a Computer that it knows to be hostile, it plays by minimax instead.
///
/// ```
/// use arena2048::champion::{Champion, Knowledge};
/// use arena2048::prelude::*;
/// use arena2048::search::Limit;
///
/// let deeper = Kind::prepared_player("The champion, at depth 9", |options| {
///     let load = Knowledge::from_options(options);
///     move |preparation: &Preparation| {
///         let knowledge = load(preparation)?;
///         Ok(move || Champion::new(knowledge.clone(), Limit::depth(9)))
///     }
/// });
/// # drop(deeper);
/// ```
#[derive(Debug)]
pub struct Champion {
    knowledge: Knowledge,
    effort: Effort,
    by_slope: Expectimax<Slope>,
    by_network: Expectimax<Network>,
    /// Only against a hostile Computer.
    by_minimax: Option<Minimax<Network>>,
}

impl Champion {
    /// A Player for one game. A depth in `limit` is that for the hardest positions, 7 by default.
    pub fn new(knowledge: Knowledge, limit: Limit) -> Self {
        let effort = Effort::new(limit);
        let minimax = || Minimax::new(knowledge.network.clone(), effort.for_minimax());
        Self {
            by_minimax: knowledge.is_hostile.then(minimax),
            by_slope: Expectimax::new(Slope::default(), limit),
            by_network: Expectimax::new(knowledge.network.clone(), effort.for_network()),
            knowledge,
            effort,
        }
    }

    /// Rates every legal move. The scale is that of whichever part chose: a chance from a table, the
    /// sum of the last tiles from the network, or the slope.
    pub fn analyse(&mut self, turn: &mut Turn) -> Analysis {
        if let Some(minimax) = &mut self.by_minimax {
            return minimax.analyse(turn);
        }
        if let Some(analysis) = look_up(&self.knowledge.endgames, turn) {
            return analysis;
        }
        if self.knowledge.endgames.is_empty() || has_lost_its_corner(&turn.grid()) {
            turn.note("by the network");
            return self.by_network.analyse(turn);
        }
        self.search(turn)
    }

    /// Looks once to learn whether there is danger, and again if there is, or if it may look deeper.
    fn search(&mut self, turn: &mut Turn) -> Analysis {
        let (slope, first_search) = (Slope::of(&turn.grid()), self.effort.first_search());
        let first = self.search_by(slope, first_search, turn);
        let best = first.best().and_then(|best| first.value(best));
        if best.is_some_and(|value| slope.is_setback(value)) {
            turn.note("in danger");
            let at_any_cost = slope.at_any_cost(&turn.grid());
            return self.search_by(at_any_cost, self.effort.second_search(turn), turn);
        }
        if first_search == self.effort {
            return first;
        }
        let second = self.search_by(slope, self.effort.second_search(turn), turn);
        if second.depth() < first.depth() {
            first
        } else {
            second
        }
    }

    fn search_by(&mut self, slope: Slope, effort: Effort, turn: &mut Turn) -> Analysis {
        let limit = effort.for_slope(&turn.grid());
        self.by_slope.reset(slope, limit, effort.min_chance());
        self.by_slope.analyse_by_lines(turn)
    }
}

impl Player for Champion {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        if let Some(minimax) = &mut self.by_minimax {
            return minimax.choose_move(turn);
        }
        let mut legal = turn.legal_moves();
        let best = match legal.len() {
            1 => legal.next(),
            _ => self.analyse(turn).best(),
        };
        best.expect("a Player has a legal move")
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        Some(self.analyse(turn))
    }
}

fn has_lost_its_corner(grid: &Grid) -> bool {
    let largest = grid
        .max_tile()
        .filter(|tile| tile.value() >= SMALLEST_CORNER_TILE);
    let mut corners = [(0, 0), (0, 3), (3, 0), (3, 3)].into_iter();
    largest.is_some() && corners.all(|(row, column)| grid.get(Cell::new(row, column)) != largest)
}
