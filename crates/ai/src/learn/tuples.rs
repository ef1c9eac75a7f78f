//! Which cells a network looks at together.

use std::collections::HashSet;
use std::fmt;

use arena2048_game::rules::{Cell, SYMMETRIES, Size, images};

pub(super) const MOST_TUPLES: usize = 16;
const LONGEST_TUPLE: usize = 8;

/// Each name, the cells that its tuples have at most, and what it stands for on 4x4. The shapes of
/// six cells are those of Yeh et al. (2016) and of Matsuzaki (2016).
const NAMED: [(&str, usize, &str); 4] = [
    ("small", 4, "0,1,2,3/4,5,6,7/0,1,4,5/1,2,5,6/5,6,9,10"),
    (
        "medium",
        5,
        "0,1,4,5,2/4,5,8,9,6/0,1,2,3,4/4,5,6,7,8/\
         1,2,5,6,9/0,1,2,5,9/5,6,9,10,1/0,1,4,5,8",
    ),
    (
        "large",
        6,
        "0,1,2,3,4,5/4,5,6,7,8,9/0,1,4,5,2,6/4,5,8,9,6,10",
    ),
    (
        "huge",
        6,
        "0,1,2,3,4,5/4,5,6,7,8,9/0,1,4,5,2,6/4,5,8,9,6,10/\
         2,3,4,5,6,9/0,1,2,5,9,10/3,4,5,6,7,8/1,3,4,5,6,7",
    ),
];

/// Lists of cells on one board, which are numbered row by row from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuples {
    size: Size,
    cells: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TuplesError {
    #[error("expected small, medium, large, huge, or cells like 0,1,2,3/4,5,6,7, found {0:?}")]
    Unreadable(String),
    #[error("cell {0} is off the {1} board, whose cells are 0 to {last}", last = .1.area() - 1)]
    OffBoard(usize, Size),
    #[error("cell {0} is in one tuple twice")]
    Repeated(usize),
    #[error("a tuple of {0} cells is over the limit of {LONGEST_TUPLE}")]
    TooLong(usize),
    #[error("{0} tuples are over the limit of {MOST_TUPLES}")]
    TooMany(usize),
}

impl Tuples {
    /// Reads a name, or tuples separated by `/` whose cells are separated by commas.
    pub fn parse(text: &str, size: Size) -> Result<Self, TuplesError> {
        let mut named = NAMED.into_iter();
        let cells = match named.find(|(name, ..)| name.eq_ignore_ascii_case(text.trim())) {
            Some((_, _, classic)) if size == Size::CLASSIC => read_cells(classic)?,
            Some((_, length, _)) => lines_and_blocks(size, length),
            None => read_cells(text)?,
        };
        if cells.len() > MOST_TUPLES {
            return Err(TuplesError::TooMany(cells.len()));
        }
        for tuple in &cells {
            if tuple.len() > LONGEST_TUPLE {
                return Err(TuplesError::TooLong(tuple.len()));
            }
            for (position, &cell) in tuple.iter().enumerate() {
                if cell >= size.area() {
                    return Err(TuplesError::OffBoard(cell, size));
                } else if tuple[..position].contains(&cell) {
                    return Err(TuplesError::Repeated(cell));
                }
            }
        }
        Ok(Self { size, cells })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.cells.iter().map(Vec::as_slice)
    }

    /// Each tuple cut to its first `cells` cells.
    pub(super) fn shortened(&self, cells: usize) -> Self {
        let cut = |tuple: &[usize]| tuple[..cells.min(tuple.len())].to_vec();
        let (size, cells) = (self.size, self.iter().map(cut).collect());
        Self { size, cells }
    }

    /// The number of weights: one for each way to fill the cells of each tuple.
    pub fn weights(&self) -> u64 {
        self.iter().map(|tuple| 1_u64 << (4 * tuple.len())).sum()
    }
}

/// Writes what [`Tuples::parse`] reads.
impl fmt::Display for Tuples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written =
            |tuple: &[usize]| Vec::from_iter(tuple.iter().map(usize::to_string)).join(",");
        f.pad(&Vec::from_iter(self.iter().map(written)).join("/"))
    }
}

fn read_cells(text: &str) -> Result<Vec<Vec<usize>>, TuplesError> {
    let read_tuple = |tuple: &str| tuple.split(',').map(|cell| cell.trim().parse()).collect();
    let tuples: Result<_, _> = text.split('/').map(read_tuple).collect();
    tuples.map_err(|_| TuplesError::Unreadable(text.to_owned()))
}

/// Blocks two cells thick and then lines, wherever they fit, without those that a symmetry repeats.
fn lines_and_blocks(size: Size, length: usize) -> Vec<Vec<usize>> {
    let (rows, columns) = (size.rows(), size.columns());
    let block = length.div_ceil(2);
    let mut seen = HashSet::new();
    let mut tuples: Vec<Vec<usize>> = Vec::new();
    for (height, width) in [(2, block), (block, 2), (1, length), (length, 1)] {
        let (height, width) = (height.min(rows), width.min(columns));
        let fits = |at: &Cell| at.row() + height <= rows && at.column() + width <= columns;
        for corner in size.cells().filter(fits) {
            let cell = |n| (corner.row() + n / width) * columns + corner.column() + n % width;
            let tuple: Vec<_> = (0..length.min(height * width)).map(cell).collect();
            let as_set = |symmetry: usize| -> u64 {
                let bits = tuple.iter().map(|&cell| 1 << images(cell, size)[symmetry]);
                bits.sum()
            };
            let is_within = |other: &Vec<usize>| tuple.iter().all(|cell| other.contains(cell));
            if seen.insert((0..SYMMETRIES).map(as_set).min()) && !tuples.iter().any(is_within) {
                tuples.push(tuple);
            }
        }
    }
    tuples.truncate(MOST_TUPLES);
    tuples
}
