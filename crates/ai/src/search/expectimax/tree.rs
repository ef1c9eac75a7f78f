//! One expectimax search to one depth.
//!
//! Throughout, `depth` is the number of slides still to look at, and `chance` is how likely the
//! tiles on the way here were.

mod best_slides;
mod player_node;

use arena2048_game::agent::Analysis;
use arena2048_game::rules::{Cell, Cells, Direction, VectorPath};
use player_node::PlayerNode;

use super::Pruning;
use super::leaves::{Leaves, last_slide};
use super::node_value::{NodeValue, RiskAndValue};
use crate::search::Evaluation;
use crate::search::board::Board;
use crate::search::deepening::{Deepening, OutOfTime};
use crate::search::model::GameModel;
use crate::search::transposition::TranspositionTables;

pub(super) struct Tree<'a, 'p, E, B, L: Leaves<E, B>> {
    model: &'a GameModel<'a, E>,
    pruning: Pruning,
    tables: TranspositionTables<'a>,
    leaves: &'a mut L,
    deepening: &'a mut Deepening<'p>,
    path: VectorPath,
    /// A stack of the nodes that wait their turn, each with the cell of its tile.
    unfinished: Vec<(Cell, PlayerNode<L::NodeValue>)>,
}

impl<'a, 'p, E: Evaluation, B: Board, L: Leaves<E, B>> Tree<'a, 'p, E, B, L> {
    pub fn new(
        model: &'a GameModel<'a, E>,
        pruning: Pruning,
        tables: TranspositionTables<'a>,
        leaves: &'a mut L,
        deepening: &'a mut Deepening<'p>,
    ) -> Self {
        Self {
            model,
            pruning,
            tables,
            leaves,
            deepening,
            path: VectorPath::in_use(),
            unfinished: Vec::new(),
        }
    }

    /// Depth 1 never reads the clock, and so always finishes.
    pub fn rate_moves(&mut self, board: B, depth: u8) -> Result<Analysis, OutOfTime> {
        self.deepening.reached_horizon = depth == 1;
        let mut analysis = Analysis {
            depth,
            ..Analysis::default()
        };
        let mut best: Option<RiskAndValue> = None;
        for (direction, (after, points)) in Direction::ALL.into_iter().zip(board.slides()) {
            let node_value = match depth {
                _ if after == board => continue,
                _ if self.model.slide_wins(after, points) => L::NodeValue::safe(f64::INFINITY),
                1 => L::NodeValue::safe(self.model.value(after)),
                _ => self.after_slide(after, depth - 1, 1.0)?,
            };
            let outlook: RiskAndValue = node_value.rewarded(self.model.reward(points)).into();
            analysis.values[direction.index()] = Some(outlook.mean_if_not_lost());
            analysis.risks[direction.index()] = outlook.risk.min(1.0);
            if best.is_none_or(|best| outlook.beats(best)) {
                (best, analysis.best) = (Some(outlook), Some(direction));
            }
        }
        Ok(analysis)
    }

    /// A chance node: tiles are due.
    #[inline(always)]
    fn after_slide(&mut self, board: B, depth: u8, chance: f64) -> Result<L::NodeValue, OutOfTime> {
        let (key, grade) = (board.key(), self.pruning.grade(depth, chance));
        let table = self.tables.at(depth, self.deepening);
        let (known_grade, known) = L::NodeValue::look_up(&table, key);
        if self.pruning.will_do(known_grade, grade) {
            return Ok(known);
        }
        self.deepening.reached_horizon |= depth == 1;
        let cells = board.empty_cells();
        let node_value = match self.model.tiles_per_turn.min(cells.len()) {
            1 => self.place_last(board, cells, depth, chance)?,
            tiles => self.place(board, cells, tiles, depth, chance)?,
        };
        node_value.put(&self.tables.at(depth, self.deepening), key, grade);
        Ok(node_value)
    }

    /// The mean over every way to put two or more `tiles` on `cells`. The order in which they fall
    /// makes no difference, so each set of cells is filled once, from its first cell to its last.
    #[inline(never)]
    fn place(
        &mut self,
        board: B,
        mut cells: Cells,
        tiles: usize,
        depth: u8,
        chance: f64,
    ) -> Result<L::NodeValue, OutOfTime> {
        let mut mean = L::NodeValue::safe(0.0);
        // The chance that the set begins with the next cell.
        let mut cell_chance = tiles as f64 / cells.len() as f64;
        while cells.len() >= tiles
            && let Some(cell) = cells.next()
        {
            for draw in self.model.draws() {
                let share = cell_chance * draw.chance;
                let (board, chance) = (board.with_tile(cell, draw.tile), chance * share);
                self.deepening.visit(1)?;
                let node_value = match tiles {
                    _ if self.model.tile_wins(draw.tile) => {
                        L::NodeValue::safe(self.model.value(board))
                    }
                    _ if chance < self.pruning.min_chance => last_slide(self.model, board),
                    2 => self.place_last(board, cells, depth, chance)?,
                    _ => self.place(board, cells, tiles - 1, depth, chance)?,
                };
                mean = mean.plus(share, node_value);
            }
            cell_chance *= (cells.len() + 1 - tiles) as f64 / cells.len() as f64;
        }
        Ok(mean)
    }

    /// The mean over every way to put a turn's last tile on `cells`.
    #[inline(always)]
    fn place_last(
        &mut self,
        board: B,
        cells: Cells,
        depth: u8,
        chance: f64,
    ) -> Result<L::NodeValue, OutOfTime> {
        let share = 1.0 / cells.len() as f64;
        let mut sum = L::NodeValue::safe(0.0);
        let (winning, mut ending) = self.model.winning_and_other_draws();
        for draw in winning {
            for cell in cells {
                let value = self.model.value(board.with_tile(cell, draw.tile));
                sum = sum.plus(draw.chance, L::NodeValue::safe(value));
            }
        }
        // The likelier tile comes first, so those that end the line are the rest.
        while let [draw, rest @ ..] = ending
            && depth > 1
            && chance * share * draw.chance >= self.pruning.min_chance
        {
            let chance = chance * share * draw.chance;
            let node_value = self.best_slides(board, cells, draw.tile, depth - 1, chance)?;
            (sum, ending) = (sum.plus(draw.chance, node_value), rest);
        }
        if !ending.is_empty() {
            let (model, deepening) = (self.model, &mut *self.deepening);
            let leaves = self
                .leaves
                .last_slides(model, board, cells, ending, deepening)?;
            sum = sum.plus(1.0, leaves);
        }
        Ok(L::NodeValue::safe(0.0).plus(share, sum))
    }
}
