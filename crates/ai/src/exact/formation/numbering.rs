//! Numbering the positions of a formation, so that a table needs no keys.
//!
//! A position is a *top*, its first two rows, over a *bottom*. The bottoms of one sum are numbered
//! from the least disorder up. A layer has a span of slots for each top. The span holds the bottoms
//! that complete the layer's sum, as many as its limit on disorder allows. So a slot is found by
//! adding a few numbers, and a position with too much disorder falls past the end of its span.

use std::hint::select_unpredictable;

use arena2048_game::rules::Bitboard;

use super::Formation;
use super::row_fillings::{MOST_DISORDER, RowGroups, SumAndDisorder, by_row, fillings};

/// Past the end of any list, and safe to add to.
const OUT_OF_RANGE: u32 = 1 << 30;

#[derive(Debug)]
pub(super) struct Numbering {
    formation: Formation,
    walls: u64,
    goals: u64,
    tops: Vec<(u32, SumAndDisorder)>,
    /// The number of a top is the sum of an entry for each of its rows.
    top_numbers: [Box<[u32; 1 << 16]>; 2],
    bottom_rows: [RowGroups; 2],
    /// By sum, and then from the least disorder up.
    blocks: Vec<Vec<Block>>,
    /// By the groups of both rows: the first number of their block, and the size of the second.
    block_starts: Vec<(u32, u32)>,
    /// By half the sum, and then by top. A last, empty one stands for any other top.
    spans: Vec<Vec<Span>>,
}

/// All the bottoms whose rows are of these two groups.
#[derive(Clone, Debug)]
struct Block {
    groups: [usize; 2],
    disorder: u32,
    /// One past its last number.
    end: u32,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    start: u32,
    length: u32,
}

/// The positions of one sum. Slot 0 stands for every other position.
#[derive(Clone, Copy)]
pub(super) struct LayerNumbering<'a> {
    numbering: &'a Numbering,
    sum: u32,
    spans: &'a [Span],
}

impl Numbering {
    pub fn new(formation: &Formation) -> Self {
        let [first, second] = [0, 1].map(|row| fillings(formation, row));
        let (mut tops, mut top_numbers) =
            (Vec::new(), [by_row(OUT_OF_RANGE), by_row(OUT_OF_RANGE)]);
        for &(upper, measure) in &first {
            top_numbers[0][usize::from(upper)] = tops.len() as u32;
            for (number, &(lower, more)) in second.iter().enumerate() {
                top_numbers[1][usize::from(lower)] = number as u32;
                tops.push((
                    u32::from(upper) | u32::from(lower) << 16,
                    measure.plus(more),
                ));
            }
        }
        let mut numbering = Self {
            formation: *formation,
            walls: formation.cells_marked(b'#').0,
            goals: formation.cells_marked(b'*').0,
            tops,
            top_numbers,
            bottom_rows: [2, 3].map(|row| RowGroups::new(formation, row)),
            blocks: vec![Vec::new(); formation.greatest_sum() as usize + 1],
            block_starts: Vec::new(),
            spans: Vec::new(),
        };
        numbering.number_bottoms();
        let sums = (0..=formation.greatest_sum()).step_by(2);
        numbering.spans = sums.map(|sum| numbering.spans_of_layer(sum)).collect();
        numbering
    }

    fn number_bottoms(&mut self) {
        let [uppers, lowers] = self.bottom_rows.each_ref().map(|row| &row.groups);
        for (upper, (measure, _)) in uppers.iter().enumerate().skip(1) {
            for (lower, (more, _)) in lowers.iter().enumerate().skip(1) {
                let both = measure.plus(*more);
                if both.fits(&self.formation) {
                    self.blocks[both.sum as usize].push(Block {
                        groups: [upper, lower],
                        disorder: both.disorder,
                        end: 0,
                    });
                }
            }
        }
        self.block_starts = vec![(OUT_OF_RANGE, 0); uppers.len() * lowers.len()];
        for blocks in &mut self.blocks {
            blocks.sort_by_key(|block| block.disorder);
            let mut next = 0;
            for block in blocks {
                let [upper, lower] = block.groups;
                let width = lowers[lower].1.len() as u32;
                self.block_starts[upper * lowers.len() + lower] = (next, width);
                next += uppers[upper].1.len() as u32 * width;
                block.end = next;
            }
        }
    }

    /// The spans of a layer, under the lowest limit on disorder that gives it `room` positions.
    fn spans_of_layer(&self, sum: u32) -> Vec<Span> {
        let lengths = |limit: u32| {
            self.tops.iter().map(move |(_, top)| {
                let blocks = self.blocks_under(*top, sum);
                let count = blocks.partition_point(|block| top.disorder + block.disorder <= limit);
                blocks[..count].last().map_or(0, |block| block.end)
            })
        };
        let room = u64::from(self.formation.room);
        let leaves_room = |&limit: &u32| lengths(limit).map(u64::from).sum::<u64>() < room;
        let limit = Vec::from_iter(0..MOST_DISORDER).partition_point(leaves_room);
        let mut next = 1;
        let span = |length| {
            let start = next;
            next += length;
            Span { start, length }
        };
        lengths(limit as u32).chain([0]).map(span).collect()
    }

    fn blocks_under(&self, top: SumAndDisorder, sum: u32) -> &[Block] {
        (sum.checked_sub(top.sum)).map_or(&[], |rest| &self.blocks[rest as usize])
    }

    pub fn formation(&self) -> &Formation {
        &self.formation
    }

    /// `None` past the greatest sum.
    pub fn layer(&self, sum: u32) -> Option<LayerNumbering<'_>> {
        let spans = self.spans.get(sum as usize / 2)?;
        let numbering = self;
        Some(LayerNumbering {
            numbering,
            sum,
            spans,
        })
    }

    /// The lowest bit of each cell that is a wall.
    pub fn walls(&self) -> u64 {
        self.walls
    }

    /// The lowest bit of each cell that is a goal.
    pub fn goals(&self) -> u64 {
        self.goals
    }
}

impl LayerNumbering<'_> {
    pub fn slots(&self) -> usize {
        self.spans.last().map_or(1, |span| span.start as usize)
    }

    /// The free tiles of `board` must have this layer's sum.
    #[inline(always)]
    pub fn slot(&self, board: Bitboard) -> usize {
        let numbering = self.numbering;
        let [first, second, third, fourth] = board.rows().map(usize::from);
        let top = numbering.top_numbers[0][first] + numbering.top_numbers[1][second];
        let span = self.spans[(top as usize).min(self.spans.len() - 1)];

        let [uppers, lowers] = &numbering.bottom_rows;
        let ((upper, down), (lower, along)) = (uppers.places[third], lowers.places[fourth]);
        let block = usize::from(upper) * lowers.groups.len() + usize::from(lower);
        let (start, width) = numbering.block_starts[block];
        let bottom = start + u32::from(down) * width + u32::from(along);
        select_unpredictable(bottom < span.length, span.start + bottom, 0) as usize
    }

    /// Splits `values`, one for each slot, into the spans, each with the number of its top.
    pub fn split<'v, T>(&self, values: &'v mut [T]) -> Vec<(usize, &'v mut [T])> {
        let mut rest = &mut values[1..];
        let cut = |span: &Span| rest.split_off_mut(..span.length as usize);
        let spans = self.spans.iter().filter_map(cut).enumerate();
        spans.filter(|(_, span)| !span.is_empty()).collect()
    }

    /// Sets each value of the span of `top` from its position.
    #[inline(always)]
    pub fn fill<T>(&self, top: usize, span: &mut [T], value_of: impl Fn(Bitboard) -> T) {
        let (top, measure) = self.numbering.tops[top];
        let [uppers, lowers] = &self.numbering.bottom_rows;
        let mut values = span.iter_mut();
        for block in self.numbering.blocks_under(measure, self.sum) {
            for &third in &uppers.groups[block.groups[0]].1 {
                for &fourth in &lowers.groups[block.groups[1]].1 {
                    let Some(value) = values.next() else { return };
                    let bottom = u64::from(third) | u64::from(fourth) << 16;
                    *value = value_of(Bitboard(u64::from(top) | bottom << 32));
                }
            }
        }
    }
}
