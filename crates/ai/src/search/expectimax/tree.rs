//! One expectimax search to one depth.
//!
//! Throughout, `depth` is the number of slides still to look at, and `chance` is how likely the
//! tiles on the way here were.

mod choices;

use arena2048_game::rules::{Cell, Cells, Direction, VectorPath};
use choices::Choice;

use super::Cuts;
use super::leaves::{Leaves, last_slide};
use super::worth::{Outlook, Worth};
use crate::search::board::Board;
use crate::search::model::Model;
use crate::search::pace::{OutOfTime, Pace};
use crate::search::table::Tables;
use crate::search::{Analysis, Evaluation};

pub(super) struct Tree<'a, 'p, E, B, L: Leaves<E, B>> {
    model: &'a Model<'a, E>,
    cuts: Cuts,
    tables: Tables<'a>,
    leaves: &'a mut L,
    pace: &'a mut Pace<'p>,
    path: VectorPath,
    /// A stack of the choices that wait their turn, each with the cell of its tile.
    unfinished: Vec<(Cell, Choice<L::Worth>)>,
}

impl<'a, 'p, E: Evaluation, B: Board, L: Leaves<E, B>> Tree<'a, 'p, E, B, L> {
    pub fn new(
        model: &'a Model<'a, E>,
        cuts: Cuts,
        tables: Tables<'a>,
        leaves: &'a mut L,
        pace: &'a mut Pace<'p>,
    ) -> Self {
        Self {
            model,
            cuts,
            tables,
            leaves,
            pace,
            path: VectorPath::in_use(),
            unfinished: Vec::new(),
        }
    }

    /// Depth 1 never reads the clock, and so always finishes.
    pub fn rate_moves(&mut self, board: B, depth: u8) -> Result<Analysis, OutOfTime> {
        self.pace.reached_horizon = depth == 1;
        let mut analysis = Analysis {
            depth,
            ..Analysis::default()
        };
        let mut best: Option<Outlook> = None;
        for (direction, (after, points)) in Direction::ALL.into_iter().zip(board.slides()) {
            let worth = match depth {
                _ if after == board => continue,
                _ if self.model.slide_wins(after, points) => L::Worth::safe(f64::INFINITY),
                1 => L::Worth::safe(self.model.value(after)),
                _ => self.after_slide(after, depth - 1, 1.0)?,
            };
            let outlook: Outlook = worth.rewarded(self.model.reward(points)).into();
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
    fn after_slide(&mut self, board: B, depth: u8, chance: f64) -> Result<L::Worth, OutOfTime> {
        let (key, grade) = (board.key(), self.cuts.grade(depth, chance));
        let table = self.tables.at(depth, self.pace);
        let (known_grade, known) = L::Worth::look_up(&table, key);
        if self.cuts.will_do(known_grade, grade) {
            return Ok(known);
        }
        self.pace.reached_horizon |= depth == 1;
        let cells = board.empty_cells();
        let worth = match self.model.tiles_per_turn.min(cells.len()) {
            1 => self.place_last(board, cells, depth, chance)?,
            tiles => self.place(board, cells, tiles, depth, chance)?,
        };
        worth.put(&self.tables.at(depth, self.pace), key, grade);
        Ok(worth)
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
    ) -> Result<L::Worth, OutOfTime> {
        let mut mean = L::Worth::safe(0.0);
        // The chance that the set begins with the next cell.
        let mut cell_chance = tiles as f64 / cells.len() as f64;
        while cells.len() >= tiles
            && let Some(cell) = cells.next()
        {
            for draw in self.model.draws() {
                let share = cell_chance * draw.chance;
                let (board, chance) = (board.with_tile(cell, draw.tile), chance * share);
                self.pace.visit(1)?;
                let worth = match tiles {
                    _ if self.model.tile_wins(draw.tile) => L::Worth::safe(self.model.value(board)),
                    _ if chance < self.cuts.min_chance => last_slide(self.model, board),
                    2 => self.place_last(board, cells, depth, chance)?,
                    _ => self.place(board, cells, tiles - 1, depth, chance)?,
                };
                mean = mean.plus(share, worth);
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
    ) -> Result<L::Worth, OutOfTime> {
        let share = 1.0 / cells.len() as f64;
        let mut sum = L::Worth::safe(0.0);
        let (winning, mut ending) = self.model.winning_and_other_draws();
        for draw in winning {
            for cell in cells {
                let value = self.model.value(board.with_tile(cell, draw.tile));
                sum = sum.plus(draw.chance, L::Worth::safe(value));
            }
        }
        // The likelier tile comes first, so those that end the line are the rest.
        while let [draw, rest @ ..] = ending
            && depth > 1
            && chance * share * draw.chance >= self.cuts.min_chance
        {
            let chance = chance * share * draw.chance;
            let worth = self.best_slides(board, cells, draw.tile, depth - 1, chance)?;
            (sum, ending) = (sum.plus(draw.chance, worth), rest);
        }
        if !ending.is_empty() {
            let (model, pace) = (self.model, &mut *self.pace);
            let leaves = self.leaves.last_slides(model, board, cells, ending, pace)?;
            sum = sum.plus(1.0, leaves);
        }
        Ok(L::Worth::safe(0.0).plus(share, sum))
    }
}
