//! The end of a line: a tile, a last slide, and the evaluation. Most of the time goes here.

use std::marker::PhantomData;

use arena2048_game::rules::{Cells, SmallBitboard};

use super::node_value::{NodeValue, RiskAndValue};
use crate::search::board::Board;
use crate::search::deepening::{Deepening, OutOfTime};
use crate::search::evaluations::LineMemory;
use crate::search::model::{Draw, GameModel};
use crate::search::{Evaluation, LineScore, SumOfLines};

/// A way to rate all the leaves under one board together.
pub(super) trait Leaves<E, B>: Default {
    type NodeValue: NodeValue;

    /// [`GameModel::value`], by whatever way is quickest.
    fn value(&mut self, model: &GameModel<E>, board: B) -> f64;

    /// The sum, over each of `draws` on each of `cells`, of its chance times the best slide's worth.
    fn last_slides(
        &mut self,
        model: &GameModel<E>,
        board: B,
        cells: Cells,
        draws: &[Draw],
        deepening: &mut Deepening,
    ) -> Result<Self::NodeValue, OutOfTime>;
}

/// For any evaluation, however slow: it counts every leaf, so that the clock is read in time.
#[derive(Default)]
pub(super) struct OneByOne;

impl<E: Evaluation, B: Board> Leaves<E, B> for OneByOne {
    type NodeValue = RiskAndValue;

    #[inline(always)]
    fn value(&mut self, model: &GameModel<E>, board: B) -> f64 {
        model.value(board)
    }

    #[inline(always)]
    fn last_slides(
        &mut self,
        model: &GameModel<E>,
        board: B,
        cells: Cells,
        draws: &[Draw],
        deepening: &mut Deepening,
    ) -> Result<RiskAndValue, OutOfTime> {
        let mut sum = RiskAndValue::safe(0.0);
        for draw in draws {
            for cell in cells {
                deepening.visit(1)?;
                let best = last_slide(model, board.with_tile(cell, draw.tile));
                sum = sum.plus(draw.chance, best);
            }
        }
        Ok(sum)
    }
}

/// For a sum of lines, while no slide can win the game and no tile can outgrow a nibble. `W` may be
/// `f64` if every loss has a value.
pub(super) struct FromTables<W>(PhantomData<W>);

impl<W> Default for FromTables<W> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<E: SumOfLines, B: Board + Into<SmallBitboard>, W: NodeValue> Leaves<E, B> for FromTables<W> {
    type NodeValue = W;

    #[inline(always)]
    fn value(&mut self, model: &GameModel<E>, board: B) -> f64 {
        let SmallBitboard { tiles, size } = board.into();
        model.evaluation.lines(size).rate(tiles)
    }

    #[inline(always)]
    fn last_slides(
        &mut self,
        model: &GameModel<E>,
        board: B,
        cells: Cells,
        draws: &[Draw],
        deepening: &mut Deepening,
    ) -> Result<W, OutOfTime> {
        deepening.visit(cells.len() * draws.len())?;
        let SmallBitboard { tiles, size } = board.into();
        let lost = |tiles| W::lost(model.lost_value(SmallBitboard { tiles, size }));
        let lines = model.evaluation.lines(size);
        Ok(lines.last_slides(tiles, cells, draws, lost))
    }
}

/// For a `LineScore` that values losses, on any board, while no slide can win the game.
impl<B: Board> Leaves<LineScore, B> for LineMemory {
    type NodeValue = f64;

    #[inline(always)]
    fn value(&mut self, model: &GameModel<LineScore>, board: B) -> f64 {
        self.value(model.evaluation, &board.into())
    }

    #[inline(always)]
    fn last_slides(
        &mut self,
        model: &GameModel<LineScore>,
        board: B,
        cells: Cells,
        draws: &[Draw],
        deepening: &mut Deepening,
    ) -> Result<f64, OutOfTime> {
        deepening.visit(cells.len() * draws.len())?;
        Ok(self.last_slides(model.evaluation, &board.into(), cells, draws))
    }
}

/// The worth of a board with one slide to go. A slide that wins is always taken.
#[inline(always)]
pub(super) fn last_slide<W: NodeValue>(model: &GameModel<impl Evaluation>, board: impl Board) -> W {
    let mut best = f64::NEG_INFINITY;
    for (after, points) in board.slides() {
        if after == board {
            continue;
        }
        let value = model.value(after) + model.reward(points);
        if model.slide_wins(after, points) {
            return W::safe(value);
        }
        best = best.or_better(value);
    }
    if best > f64::NEG_INFINITY {
        W::safe(best)
    } else {
        W::lost(model.lost_value(board))
    }
}
