//! Whether a grid is in a formation.
//!
//! A wall need not be as large as the target. While it is larger than every free tile, it merges
//! with none of them. The table's moves then build toward the target, and on the way they make a tile
//! that can merge with that wall. The idea is from macroxue/2048-ai.

use arena2048_game::rules::{Bitboard, Cell, Grid, Size, Tile};

use super::definition::{Formation, with_walls};
use super::symmetry::Symmetry;

/// The cells of a formation, by the part that they play.
#[derive(Debug)]
pub(super) struct Fit {
    formation: Formation,
    free: Vec<Cell>,
    walls: Vec<Cell>,
    /// The walls beside a free cell. No tile can reach the others, so they may be of any size.
    outer_walls: Vec<Cell>,
    /// The walls that touch a goal, by a side or a corner.
    walls_at_goal: Vec<Cell>,
    walls_side_by_side: Vec<[Cell; 2]>,
}

impl Fit {
    pub fn new(formation: &Formation) -> Self {
        let cells = || Size::CLASSIC.cells();
        let (walls, free): (Vec<_>, Vec<_>) = cells().partition(|&at| formation.sign(at) == b'#');
        let goals = Vec::from_iter(cells().filter(|&at| formation.sign(at) == b'*'));
        let walls_near = |others: &[Cell], is_near: fn(Cell, Cell) -> bool| {
            let near = |&wall: &Cell| others.iter().any(|&other| is_near(wall, other));
            walls.iter().copied().filter(near).collect()
        };
        let pairs = (walls.iter()).flat_map(|&one| walls.iter().map(move |&other| [one, other]));
        Self {
            formation: *formation,
            outer_walls: walls_near(&free, share_a_side),
            walls_at_goal: walls_near(&goals, touch),
            walls_side_by_side: pairs.filter(|&[a, b]| share_a_side(a, b)).collect(),
            free,
            walls,
        }
    }

    /// Each way in which `grid` is in the formation, with the board that the table has for it.
    pub fn boards(&self, grid: &Grid) -> impl Iterator<Item = (Symmetry, Bitboard)> {
        Symmetry::all().filter_map(|symmetry| {
            let rank = |cell| grid.get(symmetry.source(cell)).map_or(0, Tile::rank);
            Some((symmetry, self.board(rank)?))
        })
    }

    fn board(&self, rank: impl Fn(Cell) -> u8) -> Option<Bitboard> {
        let formation = &self.formation;
        let smallest_wall = self.outer_walls.iter().map(|&at| rank(at)).min()?;
        let is_free = |&at: &Cell| rank(at) < smallest_wall && rank(at) <= formation.largest_free;
        let fits = smallest_wall >= formation.smallest_wall
            && self.free.iter().all(is_free)
            && self.walls.iter().all(|&at| rank(at) > 0)
            && (self.walls_side_by_side.iter()).all(|&[a, b]| rank(a) != rank(b))
            && self.can_merge_next(smallest_wall, &rank);
        let add = |board: Bitboard, &at: &Cell| board.with_rank(at, rank(at));
        let free_tiles = fits.then(|| self.free.iter().fold(Bitboard(0), add))?;
        Some(with_walls(free_tiles, formation.cells_marked(b'#').0))
    }

    /// If the smallest wall has an equal, a search should merge those two first. If the free tiles
    /// will grow as large as it, it has to be at a goal, so that they can merge with it.
    fn can_merge_next(&self, smallest_wall: u8, rank: impl Fn(Cell) -> u8) -> bool {
        let mut smallest = (self.outer_walls.iter()).filter(|&&at| rank(at) == smallest_wall);
        let is_at_goal = (smallest.next()).is_some_and(|at| self.walls_at_goal.contains(at));
        smallest.next().is_none() && (is_at_goal || smallest_wall > self.formation.target)
    }
}

fn steps(one: Cell, other: Cell) -> [usize; 2] {
    [
        one.row().abs_diff(other.row()),
        one.column().abs_diff(other.column()),
    ]
}

fn share_a_side(one: Cell, other: Cell) -> bool {
    matches!(steps(one, other), [0, 1] | [1, 0])
}

fn touch(one: Cell, other: Cell) -> bool {
    matches!(steps(one, other), [0 | 1, 0 | 1])
}
