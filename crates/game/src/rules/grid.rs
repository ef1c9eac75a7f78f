//! The grid that agents see, over whichever board suits its size.
#![warn(missing_docs)]

use super::{Bitboard, ByteBoard, Cell, Cells, Direction, Directions, DoubleBitboard, Size, Tile};

/// The tiles on a board. A grid is a small value: copy it, slide it and edit it freely.
///
/// ```
/// use arena2048::{Direction, Grid};
///
/// let grid: Grid = "2,2,2,2/0,2,2,2".parse()?;
/// let slide = grid.slide(Direction::Right);
/// assert_eq!(slide.grid().to_string(), "0,0,4,4/0,0,2,4");
/// assert_eq!(slide.points(), 12);
/// # Ok::<(), arena2048::rules::ParseGridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid(Layout);

/// How a grid is stored. Only its size decides that, so equal grids have equal layouts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Layout {
    FourByFour(DoubleBitboard),
    OtherSize(ByteBoard),
}

/// What a slide leads to, before any new tile appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    grid: Grid,
    points: u64,
}

impl Slide {
    /// The grid after the slide.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The sum of the tiles that merges made.
    #[inline]
    pub fn points(&self) -> u64 {
        self.points
    }
}

impl Grid {
    /// A grid with no tiles.
    #[inline]
    pub fn empty(size: Size) -> Self {
        Self(if size == Size::CLASSIC {
            Layout::FourByFour(DoubleBitboard::default())
        } else {
            Layout::OtherSize(ByteBoard::empty(size))
        })
    }

    #[inline]
    #[doc(hidden)]
    pub fn layout(&self) -> &Layout {
        &self.0
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        match &self.0 {
            Layout::FourByFour(_) => Size::CLASSIC,
            Layout::OtherSize(board) => board.size(),
        }
    }

    /// The tile on `cell`, or `None` if the cell is empty or off the board.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        if !self.size().contains(cell) {
            return None;
        }
        Tile::from_rank(match &self.0 {
            Layout::FourByFour(board) => board.rank(cell),
            Layout::OtherSize(board) => board.rank(cell),
        })
    }

    /// Puts a tile on `cell`, or empties it.
    ///
    /// # Panics
    ///
    /// If the cell is off the board.
    #[inline(always)]
    #[track_caller]
    pub fn set(&mut self, cell: Cell, tile: impl Into<Option<Tile>>) {
        let size = self.size();
        assert!(size.contains(cell), "{cell} is off the {size} board");
        let rank = tile.into().map_or(0, Tile::rank);
        match &mut self.0 {
            Layout::FourByFour(board) => board.set_rank(cell, rank),
            Layout::OtherSize(board) => board.set_rank(cell, rank),
        }
    }

    /// Every tile with its cell, row by row from the top.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let cells = self.size().cells();
        cells.filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The largest tile, unless the grid is empty.
    pub fn max_tile(&self) -> Option<Tile> {
        if let Layout::FourByFour(board) = &self.0
            && let Some(board) = board.bitboard()
        {
            return Tile::from_rank(board.ranks().fold(0, u8::max));
        }
        self.tiles().map(|(_, tile)| tile).max()
    }

    /// The sum of the tiles, which no slide changes.
    #[doc(hidden)]
    pub fn total_of_tiles(&self) -> u64 {
        if let Layout::FourByFour(board) = &self.0
            && let Some(board) = board.bitboard()
        {
            // An empty cell has rank 0, whose 1 is masked off.
            return board.ranks().map(|rank| 1 << rank & !1).sum();
        }
        self.tiles().map(|(_, tile)| tile.value()).sum()
    }

    /// The cells that hold no tile.
    #[inline]
    pub fn empty_cells(&self) -> Cells {
        match &self.0 {
            Layout::FourByFour(board) => board.empty_cells(),
            Layout::OtherSize(board) => board.empty_cells(),
        }
    }

    /// The slides that change the grid. A game is lost when there are none.
    #[inline(always)]
    pub fn legal_moves(&self) -> Directions {
        match &self.0 {
            Layout::FourByFour(board) => board.legal_moves(),
            Layout::OtherSize(board) => board.legal_moves(),
        }
    }

    /// Whether it is full, with no move left.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_dead(&self) -> bool {
        if let Layout::FourByFour(board) = &self.0
            && let Some(board) = board.bitboard()
        {
            return board.is_dead();
        }
        self.empty_cells().is_empty() && self.legal_moves().is_empty()
    }

    /// Slides every tile to the wall. Equal neighbours merge once, starting at that wall.
    #[inline]
    #[must_use = "the grid itself is left as it is"]
    pub fn slide(&self, direction: Direction) -> Slide {
        let (layout, points) = match &self.0 {
            Layout::FourByFour(board) => {
                let (after, points) = board.slide(direction);
                (Layout::FourByFour(after), points)
            }
            Layout::OtherSize(board) => {
                let (after, points) = board.slide(direction);
                (Layout::OtherSize(after), points)
            }
        };
        let grid = Self(layout);
        Slide { grid, points }
    }

    /// Makes the slide, and returns its points if it changed anything. A referee is the quicker for
    /// not copying the grid.
    #[inline(always)]
    pub(crate) fn slide_in_place(&mut self, direction: Direction) -> Option<u64> {
        fn replace<B: Copy + Eq>(board: &mut B, (after, points): (B, u64)) -> Option<u64> {
            (std::mem::replace(board, after) != after).then_some(points)
        }
        match &mut self.0 {
            Layout::FourByFour(board) => replace(board, board.slide(direction)),
            Layout::OtherSize(board) => replace(board, board.slide(direction)),
        }
    }
}

impl From<DoubleBitboard> for Grid {
    #[inline]
    fn from(board: DoubleBitboard) -> Self {
        Self(Layout::FourByFour(board))
    }
}

impl From<Bitboard> for Grid {
    #[inline(always)]
    fn from(board: Bitboard) -> Self {
        Self(Layout::FourByFour(board.into()))
    }
}

/// For a board that came out of a grid, and so is not 4x4.
impl From<ByteBoard> for Grid {
    #[inline]
    fn from(board: ByteBoard) -> Self {
        debug_assert_ne!(board.size(), Size::CLASSIC);
        Self(Layout::OtherSize(board))
    }
}
