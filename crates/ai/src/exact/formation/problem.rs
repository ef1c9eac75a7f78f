//! Solving a formation by expectimax, a layer at a time.

use std::hint::select_unpredictable;
use std::sync::Arc;

use arena2048_game::rules::{Bitboard, Size};

use super::definition::{Formation, LOWEST_BITS, WALL, with_walls};
use super::numbering::{LayerNumbering, Numbering};
use super::stored_chances::StoredChances;
use crate::exact::{
    EarlierLayers, Layer, LayerBytes, LayerWorkers, LayeredProblem, SolvedLayer, SolvedTable,
    TableError, TableIdentity,
};

/// The reward for making the target off the goal cells. A search can often still merge it from
/// there.
pub(super) const OFF_GOAL_REWARD: f32 = 0.4;

/// A formation to be solved. A layer keeps the chances just after a slide, which are all that play
/// needs. Its working part has the chances with the Player to move.
#[derive(Debug)]
pub(super) struct FormationProblem {
    pub numbering: Numbering,
    /// The problem of the formation that follows this one, and its table.
    pub sequel: Option<(Arc<Self>, Arc<SolvedTable>)>,
}

impl FormationProblem {
    /// What a board is worth if it holds the target, and so ends the puzzle.
    #[inline(always)]
    pub fn reward(&self, board: Bitboard) -> Option<f32> {
        let target = u64::from(self.numbering.formation().target);
        let made = Bitboard(board.0 ^ (LOWEST_BITS * target)).empty_bits();
        Some(match &self.sequel {
            _ if made == 0 => return None,
            _ if with_walls(board, self.numbering.walls()) != board => 0.0,
            _ if made & self.numbering.goals() == 0 => OFF_GOAL_REWARD,
            Some((sequel, table)) => {
                (1.0 + sequel.stored_chance(table, with_walls(board, made))) / 2.0
            }
            None => 1.0,
        })
    }

    /// The chance of success just after a slide, from this problem's solved `table`.
    pub fn stored_chance(&self, table: &SolvedTable, board: Bitboard) -> f32 {
        let stored = || {
            let sum = free_sum(board);
            let layer = self.numbering.layer(sum)?;
            let kept = StoredChances::read(table.layer(sum.into())?, layer.slots());
            Some(kept.get(layer.slot(board)))
        };
        self.reward(board).or_else(stored).unwrap_or(0.0)
    }

    /// Whether [`stored_chance`](Self::stored_chance) needs no disk, for free tiles of this sum.
    pub fn is_in_memory(&self, table: &SolvedTable, sum: u64) -> bool {
        let beyond_target = sum.checked_sub(1 << self.numbering.formation().target);
        let sequel = self.sequel.as_ref().zip(beyond_target);
        table.layer(sum).is_none_or(LayerBytes::is_in_memory)
            && sequel.is_none_or(|((sequel, table), sum)| sequel.is_in_memory(table, sum))
    }
}

/// A chance for each slot of a layer.
#[derive(Clone, Copy)]
struct LayerChances<'a> {
    layer: LayerNumbering<'a>,
    chances: &'a [f32],
}

impl LayeredProblem for FormationProblem {
    fn identity(&self) -> TableIdentity {
        let formation = self.numbering.formation();
        TableIdentity {
            name: formation.name.to_owned(),
            version: 1,
            settings: settings(formation),
        }
    }

    fn layers(&self) -> Vec<Layer> {
        let formation = self.numbering.formation();
        let sums = (0..=formation.greatest_sum() / 2).map(|half| 2 * half);
        let layer = |sum: u32| {
            let slots = self.numbering.layer(sum)?.slots();
            Some(Layer {
                sum: sum.into(),
                work: slots as f64,
                kept_bytes: StoredChances::bytes(slots, formation.share_kept),
                working_bytes: (slots * size_of::<f32>()) as u64,
            })
        };
        sums.rev().filter_map(layer).collect()
    }

    /// Three working parts, the chances after a slide, and two copies of what is kept of those.
    fn memory(&self) -> u64 {
        let of_layer = |layer: &Layer| 4 * layer.working_bytes + 2 * layer.kept_bytes;
        self.layers().iter().map(of_layer).max().unwrap_or(0)
    }

    fn is_valid_layer(&self, layer: &Layer, kept: &LayerBytes) -> bool {
        let numbering = self.numbering.layer(layer.sum as u32);
        numbering.is_some_and(|numbering| StoredChances::is_well_formed(kept, numbering.slots()))
    }

    fn solve(
        &self,
        sum: u64,
        above: &EarlierLayers,
        workers: &LayerWorkers,
    ) -> Result<SolvedLayer, TableError> {
        let numbering = &self.numbering;
        let layer = numbering.layer(sum as u32).expect("the sum is of a layer");
        let [with_two, with_four] = [sum + 2, sum + 4].map(|sum| {
            let (layer, chances) = (numbering.layer(sum as u32)?, above.working(sum)?.as_slice());
            Some(LayerChances { layer, chances })
        });
        let slid = chances_of(layer, workers, |board| {
            after_slide(board, with_two, with_four)
        })?;

        let chances = slid.as_slice();
        let can_end = sum >= 1 << numbering.formation().target;
        let to_move = chances_of(layer, workers, |board| {
            let mut best = 0.0;
            for (after, _) in board.slides() {
                let slot = select_unpredictable(after != board, layer.slot(after), 0);
                let reward = can_end.then(|| self.reward(after)).flatten();
                let chance = reward.unwrap_or(chances[slot]);
                best = if chance > best { chance } else { best };
            }
            best
        })?;
        Ok(SolvedLayer {
            kept: StoredChances::write(chances, numbering.formation().least_chance),
            working: Some(to_move),
        })
    }
}

fn settings(formation: &Formation) -> String {
    let sequel = formation
        .sequel
        .map(|next| format!("\nthen\n{}", settings(next)));
    format!(
        "plan {}\ntarget {}\nremoteness {}\nroom {}\nleast chance {}{}",
        formation.plan.join("/"),
        1 << formation.target,
        formation.remoteness.join("/"),
        formation.room,
        formation.least_chance,
        sequel.unwrap_or_default()
    )
}

fn chances_of(
    layer: LayerNumbering,
    workers: &LayerWorkers,
    chance_of: impl Fn(Bitboard) -> f32 + Sync,
) -> Result<LayerBytes, TableError> {
    LayerBytes::filled(layer.slots(), |chances| {
        let spans = layer.split(chances).into_iter();
        workers.map(spans, |(top, span)| layer.fill(top, span, &chance_of))?;
        Ok(())
    })
}

/// The mean chance over the tiles that may be placed. Past the greatest sum, the chance is 0.
#[inline(always)]
fn after_slide(
    board: Bitboard,
    with_two: Option<LayerChances>,
    with_four: Option<LayerChances>,
) -> f32 {
    let mut empty = board.empty_bits();
    if empty == 0 || !is_packed_to_a_side(empty) {
        return 0.0;
    }
    let chance = |known: Option<LayerChances>, tile: u64| {
        known.map_or(0.0, |known| {
            known.chances[known.layer.slot(Bitboard(board.0 | tile))]
        })
    };
    let (mut twos, mut fours, mut cells) = (0.0, 0.0, 0.0);
    while empty != 0 {
        let two = empty & empty.wrapping_neg();
        twos += chance(with_two, two);
        fours += chance(with_four, two << 1);
        cells += 1.0;
        empty ^= two;
    }
    let four_chance = Formation::FOUR_CHANCE as f32;
    (twos + four_chance * (fours - twos)) / cells
}

/// Whether all tiles lie toward one side with no gap, as a slide leaves them.
#[inline(always)]
fn is_packed_to_a_side(empty: u64) -> bool {
    let tiles = empty ^ LOWEST_BITS;
    let has_next = 0x0111_0111_0111_0111;
    (empty & tiles >> 4 & has_next == 0)
        | (tiles & empty >> 4 & has_next == 0)
        | (empty & tiles >> 16 == 0)
        | (tiles & empty >> 16 == 0)
}

/// The sum of the tiles that are not walls.
pub(super) fn free_sum(board: Bitboard) -> u32 {
    let ranks = Size::CLASSIC.cells().map(|cell| board.rank(cell));
    let free = ranks.filter(|&rank| rank < WALL - 1);
    free.map(|rank| 1 << rank & !1).sum()
}
