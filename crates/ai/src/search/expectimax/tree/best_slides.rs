//! The Player's nodes of an expectimax tree, taken together for all the cells that a tile may fill.

use arena2048_game::rules::{Cells, Directions, Tile};

use super::Tree;
use super::player_node::PlayerNode;
use crate::search::Evaluation;
use crate::search::board::Board;
use crate::search::claims::{Claim, Claims};
use crate::search::deepening::OutOfTime;
use crate::search::expectimax::leaves::Leaves;
use crate::search::expectimax::node_value::NodeValue;
use crate::search::transposition::TranspositionTable;

impl<E: Evaluation, B: Board, L: Leaves<E, B>> Tree<'_, '_, E, B, L> {
    /// The sum, over `tile` on each of `cells`, of the best slide's worth.
    pub(super) fn best_slides(
        &mut self,
        board: B,
        cells: Cells,
        tile: Tile,
        depth: u8,
        chance: f64,
    ) -> Result<L::NodeValue, OutOfTime> {
        self.deepening.visit(cells.len())?;
        self.path.run(
            #[inline(always)]
            || {
                let grade = self.pruning.grade(depth, chance);
                let table = self.tables.at(depth, self.deepening);
                let (mut sum, first) = (L::NodeValue::safe(0.0), self.unfinished.len());
                for cell in cells {
                    let node = self.look_at(board.with_tile(cell, tile), &table, grade);
                    if node.unknown.is_empty() & !node.needs_reserves() {
                        sum = sum.plus(1.0, node.best)
                    } else {
                        self.unfinished.push((cell, node))
                    }
                }
                let claims = self.deepening.claims(grade + 1);
                while self.unfinished.len() > first {
                    let _claim = claims.map(|claims| self.claim_next(claims, first, board, tile));
                    let (cell, mut node) = self.unfinished.pop().expect("one is left");
                    let slides = board.with_tile(cell, tile).slides();
                    while let Some(direction) = node.next_slide() {
                        let (after, points) = slides[direction.index()];
                        let node_value = self.after_slide(after, depth, chance)?;
                        let node_value = node_value.rewarded(self.model.reward(points));
                        node.best = node.best.or_better(node_value);
                    }
                    sum = sum.plus(1.0, node.best);
                }
                Ok(sum)
            },
        )
    }

    /// Brings to the top of the stack a node, from `first` on, that no other thread is following.
    #[inline(never)]
    fn claim_next<'c>(
        &mut self,
        claims: &'c Claims,
        first: usize,
        board: B,
        tile: Tile,
    ) -> Claim<'c> {
        let waiting = &mut self.unfinished[first..];
        let (index, claim) = claims.pick((0..waiting.len()).rev(), |index| {
            let (cell, mut node) = waiting[index];
            let direction = node.next_slide().expect("it is unfinished");
            board.with_tile(cell, tile).slide(direction).0.key()
        });
        waiting[index..].rotate_left(1);
        claim
    }

    /// Sorts the slides of `board`, and takes the best of those that the table knows. No branch
    /// waits on one look-up alone, so all four are under way at once.
    #[inline(always)]
    fn look_at(
        &mut self,
        board: B,
        table: &TranspositionTable,
        grade: u8,
    ) -> PlayerNode<L::NodeValue> {
        let slides = board.slides();
        let mut is_followed = [false; 4];
        for (is_followed, &(after, points)) in is_followed.iter_mut().zip(&slides) {
            if self.model.slide_wins(after, points) {
                let value = self.model.value(after) + self.model.reward(points);
                return PlayerNode::settled(L::NodeValue::safe(value));
            }
            *is_followed = after != board;
        }
        if is_followed == [false; 4] {
            return PlayerNode::settled(L::NodeValue::lost(self.model.lost_value(board)));
        }

        let mut node = PlayerNode::settled(L::NodeValue::NONE);
        if let Some(margin) = self.pruning.margin {
            let (mut looks, mut top) = ([0.0; 4], f64::NEG_INFINITY);
            for (way, &(after, points)) in slides.iter().enumerate() {
                let look = self.leaves.value(self.model, after) + self.model.reward(points);
                looks[way] = look.only_if(is_followed[way]);
                top = top.or_better(looks[way]);
            }
            let mut is_reserve = [false; 4];
            for (way, look) in looks.into_iter().enumerate() {
                is_reserve[way] = is_followed[way] & (look < top - margin);
                is_followed[way] &= !is_reserve[way];
                node.best_reserve = node.best_reserve.or_better(look.only_if(is_reserve[way]));
            }
            node.reserves = Directions::from_flags(is_reserve);
        }

        let mut is_unknown = [false; 4];
        for (way, &(after, points)) in slides.iter().enumerate() {
            let (known_grade, known) = L::NodeValue::look_up(table, after.key());
            let is_known = self.pruning.will_do(known_grade, grade);
            let known = known.rewarded(self.model.reward(points));
            node.best = node
                .best
                .or_better(known.only_if(is_followed[way] & is_known));
            is_unknown[way] = is_followed[way] & !is_known;
        }
        node.unknown = Directions::from_flags(is_unknown);
        node
    }
}
