//! The evaluation that leads into the formations.
//!
//! It wants every row and column to fall away from one corner, which packs the large tiles into a
//! block there. The idea, and valuing a tile by the points that it took, are from macroxue/2048-ai.

use std::fmt;
use std::sync::LazyLock;

use arena2048_game::rules::{Cell, Grid, Layout, Size};

use crate::search::{Evaluation, LineSum, LineTable, SumOfLines};

/// A step up toward the corner costs this many times its height.
const UPHILL: f32 = 12.0;
/// How much worse than the grid at hand a loss is. That is less than it costs to shift the largest
/// tiles, which is seldom worth it to dodge a small risk.
const LOSS: f64 = 200_000.0;
/// The cost of a loss when the game is in danger: a fixed part, and a multiple of the worth of all
/// the tiles. Together they exceed the difference between any two layouts of those tiles.
const WORST_LOSS: f64 = 1e7;
const WORST_LOSS_PER_WORTH: f64 = 32.0;
/// A fall by this much shows a real risk of a loss, or of a broken formation.
const SETBACK: f64 = 30_000.0;
const MARGIN: f64 = 3000.0;

/// The value of every line of a bitboard, with the corner at its start and at its end.
static LINES: LazyLock<[LineTable; 2]> = LazyLock::new(|| {
    [false, true].map(|is_reversed| LineTable::of_four(|ranks| line_value(ranks, is_reversed)))
});

#[derive(Clone, Copy)]
pub(super) struct Slope {
    /// Whether the corner is on the right, and at the bottom.
    reversed: [bool; 2],
    lines: [&'static LineTable; 2],
    /// Of the grid that the search starts from.
    value_now: f64,
    loss: f64,
    margin: Option<f64>,
}

impl Default for Slope {
    fn default() -> Self {
        Self::of(&Grid::empty(Size::CLASSIC))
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

    /// The slope toward the corner that suits `grid` best.
    pub fn of(grid: &Grid) -> Self {
        let corners = [[true, true], [false, true], [true, false], [false, false]];
        let slopes = corners.map(|reversed| {
            let mut slope = Self {
                reversed,
                lines: reversed.map(|is_reversed| &LINES[usize::from(is_reversed)]),
                value_now: 0.0,
                loss: LOSS,
                margin: Some(MARGIN),
            };
            slope.value_now = slope.evaluate(grid);
            slope
        });
        let best = (slopes.into_iter()).max_by(|a, b| a.value_now.total_cmp(&b.value_now));
        best.expect("there are four corners")
    }

    /// Whether a search that found `value` expects things to get much worse.
    pub fn is_setback(&self, value: f64) -> bool {
        value < self.value_now - SETBACK
    }

    /// The same slope, for a search that looks at every slide and gives up anything to stay alive.
    pub fn at_any_cost(self, grid: &Grid) -> Self {
        let worths = grid.tiles().map(|(_, tile)| f64::from(worth(tile.rank())));
        Self {
            loss: WORST_LOSS + WORST_LOSS_PER_WORTH * worths.sum::<f64>(),
            margin: None,
            ..self
        }
    }

    /// For tiles of any size.
    pub(super) fn of_any(&self, grid: &Grid) -> f64 {
        let rank = |row, column| {
            grid.get(Cell::new(row, column))
                .map_or(0, |tile| tile.rank())
        };
        let row_and_column = |line: usize| {
            let row = line_value(&[0, 1, 2, 3].map(|at| rank(line, at)), self.reversed[0]);
            let column = line_value(&[0, 1, 2, 3].map(|at| rank(at, line)), self.reversed[1]);
            f64::from(row) + f64::from(column)
        };
        (0..4).map(row_and_column).sum()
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
        Some(self.value_now - self.loss)
    }

    fn margin(&self, _: &Grid) -> Option<f64> {
        self.margin
    }
}

impl SumOfLines for Slope {
    #[inline(always)]
    fn lines(&self, _: Size) -> LineSum<'_> {
        LineSum::classic(self.lines[0], self.lines[1])
    }
}

/// About the points that it took to make a tile.
fn worth(rank: u8) -> f32 {
    f32::from(rank) * (1_u64 << rank) as f32
}

fn line_value(ranks: &[u8], is_reversed: bool) -> f32 {
    let from_corner = if is_reversed {
        [3, 2, 1, 0]
    } else {
        [0, 1, 2, 3]
    };
    let worths = from_corner.map(|at| worth(ranks[at]));
    let step = |pair: &[f32]| match (pair[0], pair[1]) {
        (near, far) if near < far => UPHILL * (near - far),
        (near, far) if near == far => 3.0 * near,
        (near, far) => near + far,
    };
    worths[0] + worths.windows(2).map(step).sum::<f32>()
}
