//! Evaluations that add up a rating for each row and column, on boards up to 4x4, from tables of
//! every line.
//!
//! Whatever depends on the size is inlined, so that on 4x4 it is a constant.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use arena2048_game::rules::{Bitboard, Cells, Size};

use crate::search::Evaluation;
use crate::search::expectimax::NodeValue;
use crate::search::model::Draw;

const LINES: usize = 1 << 16;

/// Where a line lies. Only the outer ones reach the corners.
#[derive(Clone, Copy)]
pub(super) enum LinePosition {
    Outer,
    Inner,
}

impl LinePosition {
    #[inline(always)]
    pub fn of(line: usize, lines: usize) -> Self {
        if (line == 0) | (line == lines - 1) {
            Self::Outer
        } else {
            Self::Inner
        }
    }
}

/// An evaluation that has tables for the board being searched, and adds no points.
pub(crate) trait SumOfLines: Evaluation {
    /// These give the same values as `evaluate`.
    fn lines(&self, size: Size) -> LineSum<'_>;
}

/// The tables for the rows of a board and for its columns.
#[derive(Clone, Copy)]
pub(crate) struct LineSum<'a> {
    pub(super) rows: RowTables<'a>,
    pub(super) columns: RowTables<'a>,
    /// Whole numbers add quickly, and to the same sum in any order. This is what 1 is worth.
    pub(super) unit: f64,
}

/// Every line of one length.
pub(crate) struct LineTable {
    length: usize,
    /// By [`LinePosition`] and line.
    ratings: Box<[[i32; LINES]; 2]>,
    /// Only expectimax needs these.
    slides: OnceLock<Box<[RatedSlides]>>,
}

/// A line slid toward its start, and toward its end.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct RatedSlides {
    /// What it becomes, stood on end as the first column of a board.
    upright: [u64; 2],
    /// By [`LinePosition`], the rating of what it becomes.
    ratings: [[i32; 2]; 2],
}

/// What the other lines add to each slide of a line.
#[derive(Clone, Copy, Default)]
struct OtherLines {
    /// The board, transposed.
    across: [u64; 2],
    ratings: [i32; 2],
}

/// The rows of a board, or those of the board transposed.
#[derive(Clone, Copy)]
pub(super) struct RowTables<'a> {
    pub table: &'a LineTable,
    pub count: usize,
}

impl<'a> LineSum<'a> {
    /// For 4x4, from tables of [`LineTable::of_four`].
    #[inline(always)]
    pub fn classic(rows: &'a LineTable, columns: &'a LineTable) -> Self {
        let [rows, columns] = [rows, columns].map(|table| RowTables { table, count: 4 });
        let unit = 1.0;
        Self {
            rows,
            columns,
            unit,
        }
    }

    #[inline(always)]
    pub fn rate(self, board: Bitboard) -> f64 {
        f64::from(self.rows.rate(board) + self.columns.rate(board.transposed())) * self.unit
    }

    /// The sum, over each of `draws` on each of `cells`, of its chance times the value of the best
    /// slide. No slide may merge two 32768s.
    ///
    /// A new tile changes one row and one column, so the other lines are slid and rated once for
    /// all the tiles. Only the lines that a slide crosses must be rated anew.
    #[inline(always)]
    pub(in crate::search) fn last_slides<W: NodeValue>(
        self,
        board: Bitboard,
        cells: Cells,
        draws: &[Draw],
        value_of_loss: impl Fn(Bitboard) -> W,
    ) -> W {
        let (rows, columns, turned) = (self.rows, self.columns, board.transposed());
        let sideways = SidewaysRater::new(rows, columns, board);
        let upright = SidewaysRater::new(columns, rows, turned);
        let mut sum = W::safe(0.0);
        for draw in draws {
            let rank = u64::from(draw.tile.rank());
            let (mut units, mut losses) = (0, W::safe(0.0));
            for cell in cells {
                let (row, column) = (cell.row() % 4, cell.column() % 4);
                let board = Bitboard(board.0 | rank << (16 * row + 4 * column));
                let turned = Bitboard(turned.0 | rank << (16 * column + 4 * row));
                let best = sideways.best(board, turned, row);
                match best.max(upright.best(turned, board, column)) {
                    i32::MIN => losses = losses.plus(1.0, value_of_loss(board)),
                    best => units += i64::from(best),
                }
            }
            sum = sum.plus(draw.chance, losses.plus(self.unit, W::safe(units as f64)));
        }
        sum
    }
}

/// Rates every line of `length` ranks, for each [`LinePosition`].
pub(super) fn rate_every_line(length: usize, rate: impl Fn(&[u8]) -> [f32; 2]) -> Vec<[f32; 2]> {
    let ranks = |line: usize| [0, 4, 8, 12].map(|shift| (line >> shift & 0xF) as u8);
    let lines = 0..1 << (4 * length);
    lines.map(|line| rate(&ranks(line)[..length])).collect()
}

impl LineTable {
    /// For lines of four cells, wherever they lie. Ratings are whole numbers below 2^27.
    pub fn of_four(rate: impl Fn(&[u8]) -> f32) -> Self {
        Self::new(4, &rate_every_line(4, |ranks| [rate(ranks); 2]), 1.0)
    }

    /// In units, the ratings of eight lines must add up within an `i32`.
    pub(super) fn new(length: usize, exact: &[[f32; 2]], unit: f64) -> Self {
        let mut ratings: Box<[[i32; LINES]; 2]> = boxed(vec![[0; LINES]; 2]);
        for (position, ratings) in ratings.iter_mut().enumerate() {
            for (rating, exact) in ratings.iter_mut().zip(exact) {
                *rating = (f64::from(exact[position]) * unit.recip()) as i32;
            }
        }
        let slides = OnceLock::new();
        Self {
            length,
            ratings,
            slides,
        }
    }

    /// Does now what the first search would.
    pub fn build_slides(&self) {
        self.slides();
    }

    #[inline(always)]
    fn slides(&self) -> &[RatedSlides] {
        self.slides.get_or_init(|| self.slide_every_line())
    }

    fn slide_every_line(&self) -> Box<[RatedSlides]> {
        let slides = |line| {
            let (start, end, _) = Bitboard(line).slide_rows();
            let ways = [start, Bitboard(end.0 >> (4 * (4 - self.length)))];
            let rate = |ratings: &[i32; LINES]| ways.map(|slid| ratings[slid.0 as usize]);
            RatedSlides {
                upright: ways.map(|slid| slid.transposed().0),
                ratings: self.ratings.each_ref().map(rate),
            }
        };
        (0..1 << (4 * self.length)).map(slides).collect()
    }
}

impl RowTables<'_> {
    #[inline(always)]
    fn rate(self, board: Bitboard) -> i32 {
        let mut sum = 0;
        for (row, line) in board.rows().into_iter().enumerate() {
            if row < self.count {
                sum += self.table.ratings[LinePosition::of(row, self.count) as usize]
                    [usize::from(line)];
            }
        }
        sum
    }
}

/// Rates left and right for boards that differ from one board in a single row.
struct SidewaysRater<'a> {
    slides: &'a [RatedSlides],
    rows: usize,
    columns: RowTables<'a>,
    rests: [OtherLines; 4],
}

impl<'a> SidewaysRater<'a> {
    #[inline(always)]
    fn new(
        RowTables { table, count }: RowTables<'a>,
        columns: RowTables<'a>,
        board: Bitboard,
    ) -> Self {
        let slides = table.slides();
        let (mut all, mut rests) = (OtherLines::default(), [OtherLines::default(); 4]);
        for (row, line) in board.rows().into_iter().enumerate().take(count) {
            let slid = &slides[usize::from(line)];
            for way in 0..2 {
                rests[row].across[way] = slid.upright[way] << (4 * row);
                rests[row].ratings[way] = slid.ratings[LinePosition::of(row, count) as usize][way];
                all.across[way] |= rests[row].across[way];
                all.ratings[way] += rests[row].ratings[way];
            }
        }
        for rest in &mut rests {
            for way in 0..2 {
                rest.across[way] ^= all.across[way];
                rest.ratings[way] = all.ratings[way] - rest.ratings[way];
            }
        }
        Self {
            slides,
            rows: count,
            columns,
            rests,
        }
    }

    /// The better of the two, or `i32::MIN` if neither is legal. `turned` is `board` transposed.
    #[inline(always)]
    fn best(&self, board: Bitboard, turned: Bitboard, row: usize) -> i32 {
        let slid = &self.slides[usize::from((board.0 >> (16 * row)) as u16)];
        let (ratings, rest) = (
            slid.ratings[LinePosition::of(row, self.rows) as usize],
            &self.rests[row],
        );
        let mut best = i32::MIN;
        for (way, rating) in ratings.into_iter().enumerate() {
            let across = Bitboard(rest.across[way] | slid.upright[way] << (4 * row));
            let value = rest.ratings[way] + rating + self.columns.rate(across);
            best = best.max(select_unpredictable(across == turned, i32::MIN, value));
        }
        best
    }
}

/// An array that is too large for the stack.
pub(super) fn boxed<T, const N: usize>(items: Vec<T>) -> Box<[T; N]> {
    items.try_into().ok().expect("as many items as places")
}
