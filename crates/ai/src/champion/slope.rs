//! The evaluation that leads into the formations.
//!
//! It wants every row and column to fall away from one corner, which packs the large tiles into a
//! block there. That idea is from macroxue/2048-ai. The numbers were set by counting lost games, and
//! none of them needs to be exact.

use std::fmt;
use std::sync::LazyLock;

use arena2048_game::rules::{Cell, Grid, Layout, Size, Tile};

use crate::search::{Evaluation, LineSum, LineTable, SumOfLines};

/// How much it matters where a tile lies, by rank. That rises steeply up to 512 and little beyond,
/// since a large tile out of place costs one cell whatever its value.
const WEIGHTS: [i32; 18] = [
    0, 3, 8, 24, 65, 160, 380, 870, 3_500, 14_000, 16_800, 19_600, 22_400, 25_200, 28_000, 30_800,
    33_600, 36_400,
];
/// A step up, away from the corner, costs this many times its height, besides its two weights.
const UPHILL: i32 = 10;
/// What an empty cell gains in each of its two lines.
const EMPTY: i32 = 10;
/// What neighbours cost for each rank between them. Tiles above [`FAR_OFF`] count as that.
const UNEVEN: i32 = 3;
const FAR_OFF: u8 = 7;
/// How much worse than the grid at hand a loss is.
const LOSS: f64 = 5e6;

/// The search leaves out a slide that looks this much worse than another.
const MARGIN: f64 = 300.0;
/// To merge or sort the tiles of the block, things must often first get worse. So the margin grows
/// by this many times what there is to gain there.
const MARGIN_PER_GAIN: f64 = 10.0;
/// The smallest tile that belongs to the block.
const BLOCK_TILE: u64 = 64;
/// The cells, numbered row by row, in the order in which tiles fill a block at the top left.
const BLOCK_ORDER: [usize; 16] = [0, 1, 4, 2, 5, 6, 8, 9, 10, 3, 7, 12, 13, 14, 11, 15];

/// The value of every line of a bitboard, with the corner at its start and at its end.
static LINES: LazyLock<[LineTable; 2]> = LazyLock::new(|| {
    let table = |is_reversed| LineTable::of_four(|ranks| line_value(ranks, is_reversed) as f32);
    [false, true].map(table)
});

#[derive(Clone, Copy)]
pub(super) struct Slope {
    /// Whether the corner is on the right, and at the bottom.
    reversed: [bool; 2],
    lines: [&'static LineTable; 2],
    /// Of the grid that the search starts from.
    value_now: f64,
    /// What that grid would gain if the tiles of its block were merged and in order.
    gain: f64,
}

impl Default for Slope {
    fn default() -> Self {
        Self::toward([false, false])
    }
}

impl fmt::Debug for Slope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Slope(reversed: {:?})", self.reversed)
    }
}

impl Slope {
    /// Spares the first turn a few milliseconds.
    pub fn build_tables() {
        LINES.iter().for_each(LineTable::build_slides);
    }

    fn toward(reversed: [bool; 2]) -> Self {
        Self {
            reversed,
            lines: reversed.map(|is_reversed| &LINES[usize::from(is_reversed)]),
            value_now: 0.0,
            gain: 0.0,
        }
    }

    /// The slope toward the corner that suits `grid` best.
    pub fn of(grid: &Grid) -> Self {
        let corners = [[true, true], [false, true], [true, false], [false, false]];
        let slopes = corners.map(Self::toward).map(|it| (it.evaluate(grid), it));
        let best = slopes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (value_now, slope) = best.expect("there are four corners");
        let block = block_of(grid);
        let gain = Self::default().evaluate(&tidied(&block)) - slope.evaluate(&block);
        Self {
            value_now,
            gain: gain.max(0.0),
            ..slope
        }
    }

    /// About what the grid at hand would be worth with its block in order.
    pub fn tidy_value(&self) -> f64 {
        self.value_now + self.gain
    }

    /// The value of a lost game.
    pub fn loss(&self) -> f64 {
        self.value_now - LOSS
    }

    /// For tiles of any size.
    pub(super) fn of_any(&self, grid: &Grid) -> f64 {
        let rank = |row, column| grid.get(Cell::new(row, column)).map_or(0, Tile::rank);
        let row_and_column = |line: usize| {
            line_value(&[0, 1, 2, 3].map(|at| rank(line, at)), self.reversed[0])
                + line_value(&[0, 1, 2, 3].map(|at| rank(at, line)), self.reversed[1])
        };
        (0..4).map(row_and_column).sum::<i64>() as f64
    }
}

impl Evaluation for Slope {
    #[inline(always)]
    fn evaluate(&self, grid: &Grid) -> f64 {
        if let Layout::FourByFour(board) = grid.layout()
            && let Some(board) = board.bitboard()
        {
            return self.lines(Size::CLASSIC).rate(board);
        }
        self.of_any(grid)
    }

    fn lost_value(&self, _: &Grid) -> Option<f64> {
        Some(self.loss())
    }

    fn margin(&self, _: &Grid) -> Option<f64> {
        Some(MARGIN + MARGIN_PER_GAIN * self.gain)
    }
}

impl SumOfLines for Slope {
    #[inline(always)]
    fn lines(&self, _: Size) -> LineSum<'_> {
        LineSum::classic(self.lines[0], self.lines[1])
    }
}

/// `grid` without its small tiles.
fn block_of(grid: &Grid) -> Grid {
    let mut block = Grid::empty(Size::CLASSIC);
    for (cell, tile) in grid.tiles().filter(|(_, tile)| tile.value() >= BLOCK_TILE) {
        block.set(cell, tile);
    }
    block
}

/// The fewest tiles with the same sum, in order at the top left.
fn tidied(grid: &Grid) -> Grid {
    let (sum, mut tidy) = (grid.total_of_tiles(), Grid::empty(Size::CLASSIC));
    let ranks = (0..u64::BITS as u8)
        .rev()
        .filter(|rank| sum >> rank & 1 == 1);
    for (rank, at) in ranks.zip(BLOCK_ORDER) {
        tidy.set(Cell::new(at / 4, at % 4), Tile::from_rank(rank));
    }
    tidy
}

fn weight(rank: u8) -> i32 {
    WEIGHTS[usize::from(rank).min(WEIGHTS.len() - 1)]
}

/// What a merge of two such tiles gains in each of its two lines. Two equal neighbours earn half of
/// the whole gain, so the merge itself is always better.
fn merge_gain(rank: u8) -> i32 {
    weight(rank.min(9))
}

/// What the merges that made a tile gained.
fn merges_in(rank: u8) -> i64 {
    (1..rank).fold(0, |made, half| 2 * made + i64::from(merge_gain(half)))
}

fn line_value(ranks: &[u8], is_reversed: bool) -> i64 {
    let mut ranks = [0, 1, 2, 3].map(|at| ranks[at]);
    if is_reversed {
        ranks.reverse();
    }
    let step = |pair: &[u8]| {
        let (near, far) = (pair[0], pair[1]);
        let slope = match (weight(near), weight(far)) {
            (low, high) if near < far => -UPHILL * (high - low) - low - high,
            _ if near == far => merge_gain(near),
            _ => 0,
        };
        let apart = near.min(FAR_OFF).abs_diff(far.min(FAR_OFF));
        slope - UNEVEN * i32::from(apart) * i32::from(near > 0 && far > 0)
    };
    let steps: i32 = ranks.windows(2).map(step).sum();
    let empty = EMPTY * ranks.iter().filter(|&&rank| rank == 0).count() as i32;
    let remoteness = weight(ranks[3]) + weight(ranks[2]) / 10;
    i64::from(steps + empty - remoteness) + ranks.map(merges_in).iter().sum::<i64>()
}
