//! A board of any size, with a byte for each cell. Its `slide_tile_by_tile` is the slide as the
//! rules state it, against which every quicker one is tested.

use super::{Cell, Cells, Direction, Directions, Size, VectorPath};

const SIDE: usize = Size::LONGEST_SIDE;

/// For each row, a mask of it alone.
static ONE_ROW: [[u64; SIDE]; SIDE] = {
    let (mut masks, mut row) = ([[0; SIDE]; SIDE], 0);
    while row < SIDE {
        masks[row][row] = u64::MAX;
        row += 1;
    }
    masks
};

/// A board of tile ranks, with 0 for an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ByteBoard {
    /// A word for each row, with the first cell in its lowest byte.
    rows: [u64; SIDE],
    size: Size,
}

impl ByteBoard {
    #[inline]
    pub fn empty(size: Size) -> Self {
        Self::from_words(size, [0; SIDE])
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn rank(&self, cell: Cell) -> u8 {
        (self.rows[cell.row()] >> (8 * cell.column())) as u8
    }

    #[inline]
    pub fn set_rank(&mut self, cell: Cell, rank: u8) {
        let (row, shift) = (&mut self.rows[cell.row()], 8 * cell.column());
        *row = *row & !(0xFF << shift) | u64::from(rank) << shift;
    }

    /// Fills a cell that is empty. Every row is written, since a vector that is loaded just after
    /// one of its words was stored has to wait.
    #[inline(always)]
    pub fn with_new_rank(mut self, cell: Cell, rank: u8) -> Self {
        let tile = u64::from(rank) << (8 * cell.column());
        for (row, mask) in self.rows.iter_mut().zip(&ONE_ROW[cell.row()]) {
            *row |= tile & mask;
        }
        self
    }

    #[inline(always)]
    pub fn words(&self) -> [u64; SIDE] {
        self.rows
    }

    /// Cells that are off the board must be 0.
    #[inline(always)]
    pub fn from_words(size: Size, rows: [u64; SIDE]) -> Self {
        Self { rows, size }
    }

    #[inline]
    pub fn empty_cells(&self) -> Cells {
        const TOP_BITS: u64 = 0x8080_8080_8080_8080;
        let columns = (1 << self.size.columns()) - 1;
        let mut empty = 0;
        for (row, word) in self.words()[..self.size.rows()].iter().enumerate() {
            // Only a rank of 0 leaves its byte's top bit set. The product lines those bits up.
            let flags = ((TOP_BITS - word) & TOP_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56;
            empty |= (flags & columns) << (SIDE * row);
        }
        Cells::from_bits(empty)
    }

    pub fn legal_moves(&self) -> Directions {
        Directions::from_flags(self.slides().map(|(after, _)| after != *self))
    }

    /// The board after the slide, and the points that it scores.
    pub fn slide(&self, direction: Direction) -> (Self, u64) {
        let [slide] = self.slides_by(VectorPath::in_use(), [direction]);
        slide
    }

    /// [`slide`](Self::slide) for each of [`Direction::ALL`].
    #[inline(always)]
    pub fn slides(&self) -> [(Self, u64); 4] {
        self.slides_by(VectorPath::in_use(), Direction::ALL)
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(super) fn slides_by<const N: usize>(
        &self,
        path: VectorPath,
        directions: [Direction; N],
    ) -> [(Self, u64); N] {
        #[cfg(target_arch = "x86_64")]
        if let Some(slides) = super::vector_slide::slides(path, self.rows, self.size, directions) {
            return slides.map(
                #[inline(always)]
                |(rows, points)| (Self::from_words(self.size, rows), points),
            );
        }
        directions.map(|direction| self.slide_tile_by_tile(direction))
    }

    pub(super) fn slide_tile_by_tile(&self, direction: Direction) -> (Self, u64) {
        let (lines, length) = if direction.is_vertical() {
            (self.size.columns(), self.size.rows())
        } else {
            (self.size.rows(), self.size.columns())
        };
        let cell_at = |line, from_wall| match direction {
            Direction::Up => Cell::new(from_wall, line),
            Direction::Down => Cell::new(length - 1 - from_wall, line),
            Direction::Left => Cell::new(line, from_wall),
            Direction::Right => Cell::new(line, length - 1 - from_wall),
        };

        let mut after = Self::empty(self.size);
        let mut points = 0;
        for line in 0..lines {
            let mut landed = 0;
            // The last tile to land, unless it has merged already.
            let mut mergeable = None;
            let ranks = (0..length).map(|from_wall| self.rank(cell_at(line, from_wall)));
            for rank in ranks.filter(|&rank| rank != 0) {
                if mergeable == Some(rank) {
                    after.set_rank(cell_at(line, landed - 1), rank + 1);
                    points += 2 << rank;
                    mergeable = None;
                } else {
                    after.set_rank(cell_at(line, landed), rank);
                    landed += 1;
                    mergeable = Some(rank);
                }
            }
        }
        (after, points)
    }
}
