//! The champion's play against random tiles: a table's move if there is one, and else a search's.

use std::sync::Arc;

use arena2048_game::agent::{Analysis, Turn};
use arena2048_game::rules::Direction;

use super::effort::Effort;
use super::lookup::look_up;
use super::safety::safety;
use super::slope::Slope;
use crate::exact::Endgame;
use crate::search::{Expectimax, Limit};

#[derive(Debug)]
pub(super) struct WithTables {
    endgames: Vec<Arc<Endgame>>,
    effort: Effort,
    search: Expectimax<Slope>,
}

impl WithTables {
    pub fn new(endgames: Vec<Arc<Endgame>>, effort: Effort) -> Self {
        let search = Expectimax::new(Slope::default(), Limit::default());
        Self {
            endgames,
            effort,
            search,
        }
    }

    pub fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let mut legal = turn.legal_moves();
        let best = match legal.len() {
            1 => legal.next(),
            _ => look_up(&self.endgames, turn)
                .unwrap_or_else(|| self.search(Slope::of(&turn.grid()), turn))
                .best(),
        };
        best.expect("a Player has a legal move")
    }

    /// Searches even if a table knows the best move, since a table rates none that moves a wall.
    pub fn analyse(&mut self, turn: &mut Turn) -> Analysis {
        let (grid, chances) = (turn.grid(), look_up(&self.endgames, turn));
        let slope = Slope::of(&grid);
        safety(&grid, &slope, self.search(slope, turn), chances)
    }

    fn search(&mut self, slope: Slope, turn: &mut Turn) -> Analysis {
        let (limit, min_chance) = (self.effort.for_slope(), self.effort.min_chance());
        self.search.reset(slope, limit, min_chance);
        self.search.analyse_by_lines(turn)
    }
}
