//! The last slides of a [`LineScore`] on a board with too many possible lines for tables.
//!
//! A search meets only a few thousand of them, so those are remembered as they come. A line is a
//! `u64` with a rank in each byte.

use std::fmt;

use arena2048_game::rules::{ByteBoard, Cell, Cells, Direction, Grid, Layout, Size, VectorPath};

use super::{LineScore, Scorer};
use crate::search::Evaluation;
use crate::search::evaluations::line_sum::{LinePosition, boxed};
use crate::search::model::Draw;

const SIDE: usize = Size::LONGEST_SIDE;
const INDEX_BITS: u32 = 15;

/// The lines that one search has met lately. It holds no memory until it is first used.
#[derive(Default)]
pub(in crate::search) struct LineMemory(Option<LineCache>);

struct LineCache {
    ratings: Box<[CachedRating; 1 << INDEX_BITS]>,
    slides: Box<[CachedSlides; 1 << INDEX_BITS]>,
    /// By draw and cell, the value of the best slide so far.
    best: [[[f32; SIDE]; SIDE]; 2],
}

#[derive(Clone, Copy, Default)]
struct CachedRating {
    label: u64,
    /// By [`LinePosition`].
    ratings: [f32; 2],
}

/// A line slid toward its start, and toward its end.
#[derive(Clone, Copy, Default)]
struct CachedSlides {
    label: u64,
    lines: [u64; 2],
    /// By way and [`LinePosition`].
    ratings: [[f32; 2]; 2],
}

/// Both slides of a board with a new tile: what its line becomes, and the board's value.
#[derive(Clone, Copy, Default)]
struct SlidesWithTile {
    lines: [u64; 2],
    values: [f32; 2],
}

/// The lines of a board that run one way.
struct Axis {
    lines: [u64; SIDE],
    count: usize,
    is_vertical: bool,
}

impl LineMemory {
    /// What `score` makes of `grid`. It must always be given the same `score`.
    #[inline(always)]
    pub fn value(&mut self, score: &LineScore, grid: &Grid) -> f64 {
        let memory = self.0.get_or_insert_with(LineCache::new);
        let (size, rows, mut sum) = (grid.size(), rows_of(grid), 0.0);
        for (lines, count, length) in [
            (rows, size.rows(), size.columns()),
            (transposed(rows), size.columns(), size.rows()),
        ] {
            for (index, line) in lines[..count].iter().enumerate() {
                let ratings = memory.ratings(&score.lines.scorer, line | mark(length));
                sum += ratings[LinePosition::of(index, count) as usize];
            }
        }
        f64::from(sum)
    }

    /// As `LineSum::last_slides`, for any grid, if losses have a value. It must always be given the same `score`.
    #[inline(always)]
    pub fn last_slides(
        &mut self,
        score: &LineScore,
        grid: &Grid,
        cells: Cells,
        draws: &[Draw],
    ) -> f64 {
        let memory = self.0.get_or_insert_with(LineCache::new);
        let (size, scorer) = (grid.size(), &score.lines.scorer);
        let rows = rows_of(grid);
        for (lines, count, length, is_vertical) in [
            (rows, size.rows(), size.columns(), false),
            (transposed(rows), size.columns(), size.rows(), true),
        ] {
            let slide_along = match length {
                2 => LineCache::slide_along::<2>,
                3 => LineCache::slide_along::<3>,
                4 => LineCache::slide_along::<4>,
                5 => LineCache::slide_along::<5>,
                6 => LineCache::slide_along::<6>,
                7 => LineCache::slide_along::<7>,
                _ => LineCache::slide_along::<8>,
            };
            let axis = Axis {
                lines,
                count,
                is_vertical,
            };
            slide_along(memory, scorer, &axis, cells, draws);
        }

        let mut sum = 0.0;
        for (draw, best) in draws.iter().zip(&mut memory.best) {
            for cell in cells {
                let best = &mut best[cell.row()][cell.column()];
                let value = match std::mem::replace(best, f32::NEG_INFINITY) {
                    f32::NEG_INFINITY => {
                        let mut lost = *grid;
                        lost.set(cell, draw.tile);
                        score.lost_value(&lost).expect("losses have a value")
                    }
                    best => f64::from(best),
                };
                sum += draw.chance * value;
            }
        }
        sum
    }
}

impl LineCache {
    #[cold]
    fn new() -> Self {
        Self {
            ratings: boxed(vec![CachedRating::default(); 1 << INDEX_BITS]),
            slides: boxed(vec![CachedSlides::default(); 1 << INDEX_BITS]),
            best: [[[f32::NEG_INFINITY; SIDE]; SIDE]; 2],
        }
    }

    /// Raises `best` by the two slides along lines of `N` cells.
    fn slide_along<const N: usize>(
        &mut self,
        scorer: &Scorer,
        axis: &Axis,
        cells: Cells,
        draws: &[Draw],
    ) {
        VectorPath::in_use().run(
            #[inline(always)]
            || self.slide_along_inline::<N>(scorer, axis, cells, draws),
        );
    }

    #[inline(always)]
    fn slide_along_inline<const N: usize>(
        &mut self,
        scorer: &Scorer,
        axis: &Axis,
        cells: Cells,
        draws: &[Draw],
    ) {
        // With no new tile: the rating of each line and of all, which lines move, and what crosses.
        let (mut own, mut total, mut moving) = ([[0.0; 2]; SIDE], [0.0; 2], [0_u32; 2]);
        let mut across = [[0; N]; 2];
        for (index, &line) in axis.lines[..axis.count].iter().enumerate() {
            let slid = self.slid::<N>(scorer, line);
            for way in 0..2 {
                own[index][way] = slid.ratings[way][LinePosition::of(index, axis.count) as usize];
                total[way] += own[index][way];
                moving[way] |= u32::from(slid.lines[way] != line) << index;
                for (across, rank) in across[way].iter_mut().zip(slid.lines[way].to_le_bytes()) {
                    *across |= u64::from(rank) << (8 * index);
                }
            }
        }

        // By line and draw. A tile slides to the same place from any cell of one gap.
        let mut latest = [[SlidesWithTile::default(); 2]; SIDE];
        let mut next_in_gap = [SIDE; SIDE];
        for cell in cells {
            let (index, along) = if axis.is_vertical {
                (cell.column(), cell.row())
            } else {
                (cell.row(), cell.column())
            };
            let with = |draw: &Draw| axis.lines[index] | u64::from(draw.tile.rank()) << (8 * along);
            if std::mem::replace(&mut next_in_gap[index], along + 1) != along {
                let position = LinePosition::of(index, axis.count) as usize;
                let (own_cell, mark) = (0xFF << (8 * index), mark(axis.count));
                for (tried, draw) in latest[index].iter_mut().zip(draws) {
                    let slid = self.slid::<N>(scorer, with(draw));
                    tried.lines = slid.lines;
                    for way in 0..2 {
                        let mut value = total[way] - own[index][way] + slid.ratings[way][position];
                        for (crossing, others) in across[way].iter().enumerate() {
                            let turn = 8 * (SIDE + index - crossing) as u32;
                            let cell = slid.lines[way].rotate_left(turn) & own_cell;
                            let label = others & !own_cell | cell | mark;
                            value +=
                                self.ratings(scorer, label)[LinePosition::of(crossing, N) as usize];
                        }
                        tried.values[way] = value;
                    }
                }
            }
            for ((tried, draw), best) in latest[index].iter().zip(draws).zip(&mut self.best) {
                let best = &mut best[cell.row()][cell.column()];
                for (way, moving) in moving.into_iter().enumerate() {
                    let is_legal = (moving & !(1 << index) != 0) | (tried.lines[way] != with(draw));
                    let value = tried.values[way] + [f32::NEG_INFINITY, 0.0][usize::from(is_legal)];
                    *best = if value > *best { value } else { *best };
                }
            }
        }
    }

    #[inline(always)]
    fn ratings(&mut self, scorer: &Scorer, label: u64) -> &[f32; 2] {
        let known = &mut self.ratings[slot(label)];
        if known.label != label {
            *known = CachedRating::new(scorer, label);
        }
        &known.ratings
    }

    #[inline(always)]
    fn slid<const N: usize>(&mut self, scorer: &Scorer, line: u64) -> CachedSlides {
        let label = line | mark(N);
        let known = &mut self.slides[slot(label)];
        if known.label != label {
            *known = CachedSlides::new(scorer, line, N);
        }
        *known
    }
}

impl CachedRating {
    #[cold]
    fn new(scorer: &Scorer, label: u64) -> Self {
        let length = label.ilog2() as usize / 8 + 1;
        let ratings = scorer.score(&(label ^ mark(length)).to_le_bytes()[..length]);
        Self { label, ratings }
    }
}

impl CachedSlides {
    #[cold]
    fn new(scorer: &Scorer, line: u64, length: usize) -> Self {
        let size = Size::new(2, length).expect("the line is a board's");
        let board = ByteBoard::from_words(size, [line, 0, 0, 0, 0, 0, 0, 0]);
        let lines = [Direction::Left, Direction::Right].map(|way| board.slide(way).0.words()[0]);
        Self {
            label: line | mark(length),
            lines,
            ratings: lines.map(|line| scorer.score(&line.to_le_bytes()[..length])),
        }
    }
}

/// A line's label is the line and this bit, which no rank uses and which tells its length.
#[inline(always)]
fn mark(length: usize) -> u64 {
    1 << (8 * length - 1)
}

#[inline(always)]
fn slot(label: u64) -> usize {
    (label.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - INDEX_BITS)) as usize
}

#[inline(always)]
fn rows_of(grid: &Grid) -> [u64; SIDE] {
    match grid.layout() {
        Layout::OtherSize(board) => board.words(),
        Layout::FourByFour(board) => {
            let mut rows = [0; SIDE];
            for (index, row) in rows[..4].iter_mut().enumerate() {
                let ranks = [0, 1, 2, 3].map(|column| board.rank(Cell::new(index, column)));
                *row = u32::from_le_bytes(ranks).into();
            }
            rows
        }
    }
}

/// Swaps the corners of every 2x2 block of cells, then of 4x4 blocks, then of the whole.
#[inline(always)]
fn transposed(mut rows: [u64; SIDE]) -> [u64; SIDE] {
    for (step, mask) in [
        (1, 0x00FF_00FF_00FF_00FF),
        (2, 0x0000_FFFF_0000_FFFF),
        (4, 0x0000_0000_FFFF_FFFF),
    ] {
        for row in 0..SIDE {
            if row & step == 0 {
                let differing = (rows[row] >> (8 * step) ^ rows[row + step]) & mask;
                rows[row] ^= differing << (8 * step);
                rows[row + step] ^= differing;
            }
        }
    }
    rows
}

impl fmt::Debug for LineMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LineMemory")
    }
}
