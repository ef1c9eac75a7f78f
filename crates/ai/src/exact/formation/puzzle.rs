//! Expectimax to the end of a formation's puzzle, a layer at a time.

use std::hint::select_unpredictable;
use std::sync::Arc;

use arena2048_game::rules::Bitboard;

use super::chances::Chances;
use super::space::{LayerSpace, Space};
use super::{Endgame, Formation, LOWEST_BITS, with_walls};
use crate::exact::{Above, Blob, Identity, Layer, Problem, Solved, TableError, Workers};

/// What the target is worth off the goal, from where a search can often still bring it home.
pub(super) const ASTRAY: f32 = 0.4;

/// A layer keeps the chances just after a slide, which are all that play needs. Its working part is
/// those with the Player to move.
#[derive(Debug)]
pub(super) struct Puzzle {
    pub space: Space,
    pub sequel: Option<Arc<Endgame>>,
}

impl Puzzle {
    /// What a board is worth if it holds the target, and so ends the puzzle.
    #[inline(always)]
    pub fn reward(&self, board: Bitboard) -> Option<f32> {
        let target = u64::from(self.space.formation().target);
        let made = Bitboard(board.0 ^ (LOWEST_BITS * target)).empty_bits();
        Some(match &self.sequel {
            _ if made == 0 => return None,
            _ if with_walls(board, self.space.walls()) != board => 0.0,
            _ if made & self.space.goals() == 0 => ASTRAY,
            Some(sequel) => (1.0 + sequel.after_slide(with_walls(board, made))) / 2.0,
            None => 1.0,
        })
    }
}

/// A chance for each slot of a layer.
#[derive(Clone, Copy)]
struct Known<'a> {
    layer: LayerSpace<'a>,
    chances: &'a [f32],
}

impl Problem for Puzzle {
    fn identity(&self) -> Identity {
        let formation = self.space.formation();
        Identity {
            name: formation.name.to_owned(),
            version: 1,
            settings: settings(formation),
        }
    }

    fn layers(&self) -> Vec<Layer> {
        let formation = self.space.formation();
        let sums = (formation.least_sum / 2..=formation.greatest_sum() / 2).map(|half| 2 * half);
        let layer = |sum: u32| {
            let slots = self.space.layer(sum)?.slots();
            Some(Layer {
                sum: sum.into(),
                work: slots as f64,
                kept_bytes: Chances::bytes(slots, formation.share_kept),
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

    fn fits(&self, layer: &Layer, kept: &Blob) -> bool {
        let space = self.space.layer(layer.sum as u32);
        space.is_some_and(|space| Chances::is_laid_out(kept, space.slots()))
    }

    fn solve(&self, sum: u64, above: &Above, workers: &Workers) -> Result<Solved, TableError> {
        let space = &self.space;
        let layer = space.layer(sum as u32).expect("the sum is of a layer");
        let [with_two, with_four] = [sum + 2, sum + 4].map(|sum| {
            let (layer, chances) = (space.layer(sum as u32)?, above.working(sum)?.as_slice());
            Some(Known { layer, chances })
        });
        let slid = chances_of(layer, workers, |board| {
            after_slide(board, with_two, with_four)
        })?;

        let chances = slid.as_slice();
        let can_end = sum >= 1 << space.formation().target;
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
        Ok(Solved {
            kept: Chances::write(chances, space.formation().least_chance),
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
    layer: LayerSpace,
    workers: &Workers,
    chance_of: impl Fn(Bitboard) -> f32 + Sync,
) -> Result<Blob, TableError> {
    Blob::filled(layer.slots(), |chances| {
        let spans = layer.split(chances).into_iter();
        workers.map(spans, |(top, span)| layer.fill(top, span, &chance_of))?;
        Ok(())
    })
}

/// The mean over the tiles that may fall. Past the greatest sum, all is lost.
#[inline(always)]
fn after_slide(board: Bitboard, with_two: Option<Known>, with_four: Option<Known>) -> f32 {
    let mut empty = board.empty_bits();
    if empty == 0 || !is_packed_to_a_side(empty) {
        return 0.0;
    }
    let chance = |known: Option<Known>, tile: u64| {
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
