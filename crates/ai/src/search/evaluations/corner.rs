//! The classic course formula.
#![warn(missing_docs)]

use std::any::Any;

use arena2048_game::rules::{Bitboard, Cell, Grid, Layout, Tile};

use crate::search::evaluation::{Evaluation, Search};

/// Draws large tiles to the top left: the sum of each tile times its steps from the opposite
/// corner, which on 4x4 is `6 - row - column`. A grid with no move left loses twice its largest tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corner;

impl Evaluation for Corner {
    #[inline(always)]
    fn evaluate(&self, grid: &Grid) -> f64 {
        let sum = match grid.layout() {
            Layout::FourByFour(board) => match board.bitboard() {
                Some(board) if !board.is_full() => return weighted_sum_by_pairs(board),
                Some(board) => weighted_sum_by_pairs(board),
                None => weighted_sum(grid),
            },
            Layout::OtherSize(_) => weighted_sum(grid),
        };
        if grid.empty_cells().is_empty() && grid.is_dead() {
            sum - 2.0 * grid.max_tile().map_or(0, Tile::value) as f64
        } else {
            sum
        }
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        Some(self.evaluate(grid))
    }

    fn as_built_in(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn dispatch_search<S: Search>(&self, search: S) -> S::Found {
        search.with_built_in(self)
    }
}

fn weighted_sum(grid: &Grid) -> f64 {
    let size = grid.size();
    let weighted = |(cell, tile): (Cell, Tile)| {
        let steps = (size.rows() - 1 - cell.row()) + (size.columns() - 1 - cell.column());
        tile.value() * steps as u64
    };
    grid.tiles().map(weighted).sum::<u64>() as f64
}

/// On 4x4, by byte of the board and the two ranks in it.
static PAIRS: [[u32; 256]; 8] = {
    let (mut pairs, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        let (byte, ranks) = (index / 256, index % 256);
        let steps = (6 - byte / 2 - byte % 2 * 2) as u32;
        // An empty cell has rank 0, whose 1 is masked off.
        let (first, second) = (1 << (ranks % 16) & !1, 1 << (ranks / 16) & !1);
        pairs[byte][ranks] = first * steps + second * (steps - 1);
        index += 1;
    }
    pairs
};

#[inline(always)]
fn weighted_sum_by_pairs(board: Bitboard) -> f64 {
    let pairs = PAIRS.iter().zip(board.0.to_le_bytes());
    f64::from(
        pairs
            .map(|(sums, ranks)| sums[usize::from(ranks)])
            .sum::<u32>(),
    )
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Rng;

    use super::*;

    #[test]
    fn the_table_agrees_with_the_formula() {
        let mut rng = Rng::new(1);
        for board in (0..5000).map(|_| Bitboard(rng.next_u64())) {
            assert_eq!(weighted_sum_by_pairs(board), weighted_sum(&board.into()));
        }
    }
}
