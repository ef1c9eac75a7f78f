//! A grid of up to 9 cells in one word, with slides and symmetries by table.

use std::{array, iter};

use arena2048_game::rules::{Cell, Direction, Grid, SYMMETRIES, Size, Tile, images};

pub(super) const MOST_CELLS: usize = 9;
/// A tile this large would not fit in four bits.
pub(super) const SUM_LIMIT: u64 = 1 << 16;

/// Tables are looked up by three cells at a time.
const TRIPLES: usize = 1 << 12;

/// The rank of each cell in four bits, row by row from the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackedGrid(pub u64);

impl PackedGrid {
    /// The grid's tiles must be below [`SUM_LIMIT`].
    pub fn of(grid: &Grid) -> Self {
        let columns = grid.size().columns();
        grid.tiles().fold(Self(0), |packed, (cell, tile)| {
            packed.with(cell.row() * columns + cell.column(), tile)
        })
    }

    /// With a tile on a cell that is empty.
    #[inline]
    pub fn with(self, cell: usize, tile: Tile) -> Self {
        Self(self.0 | u64::from(tile.rank()) << (4 * cell))
    }

    #[inline]
    fn rank(self, cell: usize) -> u8 {
        (self.0 >> (4 * cell) & 15) as u8
    }

    #[inline]
    pub fn sum(self) -> u64 {
        (0..MOST_CELLS).map(|cell| 1 << self.rank(cell) & !1).sum()
    }

    /// The value of the largest tile.
    #[inline]
    pub fn largest(self) -> u64 {
        1 << (0..MOST_CELLS).fold(0, |most, cell| self.rank(cell).max(most))
    }

    #[inline]
    fn triples(self) -> [usize; 3] {
        [0, 12, 24].map(|shift| (self.0 >> shift) as usize % TRIPLES)
    }
}

/// Rearranges the cells of a packed grid, in `N` ways at once.
struct CellPermutations<const N: usize>(Vec<[u64; N]>);

impl<const N: usize> CellPermutations<N> {
    /// `target` says where a cell goes in each way.
    fn new(size: Size, target: impl Fn(usize, Cell) -> usize) -> Self {
        let targets: Vec<[usize; N]> = (size.cells())
            .map(|cell| array::from_fn(|way| target(way, cell)))
            .collect();
        let images = |entry: usize| {
            let first = 3 * (entry / TRIPLES);
            let packed = PackedGrid(((entry % TRIPLES) as u64) << (4 * first));
            let cells = first..targets.len().min(first + 3);
            let moved = |cell, way: usize| u64::from(packed.rank(cell)) << (4 * targets[cell][way]);
            array::from_fn(|way| cells.clone().map(|cell| moved(cell, way)).sum())
        };
        Self((0..3 * TRIPLES).map(images).collect())
    }

    #[inline(always)]
    fn apply(&self, packed: PackedGrid) -> [u64; N] {
        let [a, b, c] = packed.triples();
        let table = &self.0[..3 * TRIPLES];
        let (a, b, c) = (&table[a], &table[TRIPLES + b], &table[2 * TRIPLES + c]);
        array::from_fn(|way| a[way] | b[way] | c[way])
    }
}

/// The rows of a board, or its columns.
struct LineSlides {
    count: usize,
    bits: usize,
    /// How many bits apart two lines lie in a packed grid.
    stride: usize,
    /// For any contents of the first line: the grid after each of its two slides, and the points.
    slides: Vec<([u64; 2], u64)>,
}

impl LineSlides {
    fn new(size: Size, first: &[Cell], stride: usize, directions: [Direction; 2]) -> Self {
        let slide = |contents| {
            let mut grid = Grid::empty(size);
            for (index, &cell) in first.iter().enumerate() {
                grid.set(cell, Tile::from_rank(PackedGrid(contents).rank(index)));
            }
            let slides = directions.map(|direction| grid.slide(direction));
            let packed_grids = slides.map(|slide| PackedGrid::of(&slide.grid()).0);
            (packed_grids, slides[0].points())
        };
        let bits = 4 * first.len();
        Self {
            count: size.area() / first.len(),
            bits,
            stride,
            slides: (0..1 << bits).map(slide).collect(),
        }
    }

    /// `lines` holds one line after another.
    #[inline(always)]
    fn slide(&self, lines: u64) -> [(PackedGrid, u64); 2] {
        let (mut packed_grids, mut points) = ([0; 2], 0);
        for line in 0..self.count {
            let contents = (lines >> (line * self.bits)) as usize & ((1 << self.bits) - 1);
            let (slid, gained) = self.slides[contents];
            packed_grids = [0, 1].map(|way| packed_grids[way] | slid[way] << (line * self.stride));
            points += gained;
        }
        packed_grids.map(|packed| (PackedGrid(packed), points))
    }
}

pub(super) struct GridOperations {
    /// The lowest bit of each cell.
    cells: u64,
    symmetries: CellPermutations<SYMMETRIES>,
    by_columns: CellPermutations<1>,
    rows: LineSlides,
    columns: LineSlides,
}

impl GridOperations {
    pub fn new(size: Size) -> Self {
        use Direction::{Down, Left, Right, Up};
        let (rows, columns) = (size.rows(), size.columns());
        let image =
            |way: usize, cell: Cell| images(cell.row() * columns + cell.column(), size)[way];
        let top: Vec<_> = size.cells().filter(|cell| cell.row() == 0).collect();
        let side: Vec<_> = size.cells().filter(|cell| cell.column() == 0).collect();
        Self {
            cells: (0..size.area()).map(|cell| 1 << (4 * cell)).sum(),
            symmetries: CellPermutations::new(size, image),
            by_columns: CellPermutations::new(size, |_, cell| cell.column() * rows + cell.row()),
            rows: LineSlides::new(size, &top, 4 * columns, [Left, Right]),
            columns: LineSlides::new(size, &side, 4, [Up, Down]),
        }
    }

    /// The one packed grid that stands for a grid and all its rotations and mirror images.
    #[inline(always)]
    pub fn canonical(&self, packed: PackedGrid) -> PackedGrid {
        PackedGrid(self.symmetries.apply(packed).into_iter().fold(!0, u64::min))
    }

    /// The grid and the points after each of [`Direction::ALL`].
    #[inline(always)]
    pub fn slides(&self, packed: PackedGrid) -> [(PackedGrid, u64); 4] {
        let [up, down] = self.columns.slide(self.by_columns.apply(packed)[0]);
        let [left, right] = self.rows.slide(packed.0);
        [up, down, left, right]
    }

    #[inline(always)]
    pub fn empty_cells(&self, packed: PackedGrid) -> impl Iterator<Item = usize> + use<> {
        let pairs = packed.0 | packed.0 >> 2;
        let mut empty = self.cells & !(pairs | pairs >> 1);
        iter::from_fn(move || {
            let cell = (empty != 0).then(|| empty.trailing_zeros() as usize / 4)?;
            empty &= empty - 1;
            Some(cell)
        })
    }
}
