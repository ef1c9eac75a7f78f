//! What each row of a formation may hold, and its *disorder*: how badly its tiles are placed.

use std::collections::BTreeMap;

use arena2048_game::rules::{Bitboard, Cell};

use super::definition::{Formation, with_walls};

/// The disorder of a tile, by rank: a fixed amount, plus an amount for each step of its cell's
/// remoteness. Both are rounded from how rarely best play puts such a tile on such a cell.
const DISORDER_ANYWHERE: [u32; 10] = [0, 0, 0, 0, 1, 2, 2, 2, 2, 2];
const DISORDER_PER_STEP: [u32; 10] = [0, 0, 0, 1, 2, 4, 6, 8, 9, 9];

/// No position with more disorder than this is solved.
pub(super) const MOST_DISORDER: u32 = 80;

/// The sum of some free tiles, and their disorder. Both add up over the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SumAndDisorder {
    pub sum: u32,
    pub disorder: u32,
}

impl SumAndDisorder {
    pub fn plus(self, other: Self) -> Self {
        Self {
            sum: self.sum + other.sum,
            disorder: self.disorder + other.disorder,
        }
    }

    pub fn fits(self, formation: &Formation) -> bool {
        self.sum <= formation.greatest_sum() && self.disorder <= MOST_DISORDER
    }
}

/// Every way to fill a row that leaves its walls in place, with its measure.
pub(super) fn fillings(formation: &Formation, row: usize) -> Vec<(u16, SumAndDisorder)> {
    let walls = with_walls(Bitboard(0), formation.cells_marked(b'#').0);
    let mut fillings = vec![(0, SumAndDisorder::default())];
    let cells = formation.plan[row]
        .bytes()
        .zip(formation.remoteness[row].bytes());
    for (column, (sign, remoteness)) in cells.enumerate() {
        let tile = |rank: u8| {
            let (sum, at) = (1 << rank & !1, usize::from(rank));
            let steps = u32::from(remoteness - b'0');
            let disorder = DISORDER_ANYWHERE[at] + steps * DISORDER_PER_STEP[at];
            (rank, SumAndDisorder { sum, disorder })
        };
        let tiles: Vec<_> = match sign {
            b'#' => vec![(
                walls.rank(Cell::new(row, column)),
                SumAndDisorder::default(),
            )],
            _ => (0..formation.target).map(tile).collect(),
        };
        let extended = |&(cells, so_far): &(u16, SumAndDisorder)| {
            let with = move |&(rank, more): &(u8, SumAndDisorder)| {
                (cells | u16::from(rank) << (4 * column), so_far.plus(more))
            };
            tiles.iter().map(with)
        };
        fillings = fillings.iter().flat_map(extended).collect();
    }
    fillings.retain(|(_, measure)| measure.fits(formation));
    fillings
}

/// The fillings of a row, in groups of one measure.
#[derive(Debug)]
pub(super) struct RowGroups {
    /// The first is empty, and stands for all that the row may not hold.
    pub groups: Vec<(SumAndDisorder, Vec<u16>)>,
    /// For any contents of the row: its group, and its index in that group.
    pub places: Box<[(u16, u16); 1 << 16]>,
}

impl RowGroups {
    pub fn new(formation: &Formation, row: usize) -> Self {
        let mut by_measure = BTreeMap::<_, Vec<_>>::new();
        for (cells, measure) in fillings(formation, row) {
            by_measure.entry(measure).or_default().push(cells);
        }
        let groups: Vec<_> = [Default::default()].into_iter().chain(by_measure).collect();
        let mut places = by_row((0, 0));
        for (group, (_, members)) in groups.iter().enumerate() {
            for (place, &cells) in members.iter().enumerate() {
                places[usize::from(cells)] = (group as u16, place as u16);
            }
        }
        Self { groups, places }
    }
}

/// An array with an entry for any contents of a row, so that a look-up needs no bounds check.
pub(super) fn by_row<T: Copy>(entry: T) -> Box<[T; 1 << 16]> {
    match vec![entry; 1 << 16].try_into() {
        Ok(table) => table,
        Err(_) => unreachable!("the lengths are the same"),
    }
}
