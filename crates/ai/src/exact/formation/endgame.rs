//! Playing from the table of a formation.

use std::sync::Arc;

use arena2048_game::rules::{Bitboard, Cell, Direction, Grid, Size, Tile};

use super::chances::Chances;
use super::puzzle::Puzzle;
use super::space::Space;
use super::symmetry::Symmetry;
use super::{Formation, WALL, with_walls};
use crate::exact::{Cache, Problem, Progress, Table, TableError};

/// The solution of a [`Formation`].
#[derive(Debug)]
pub struct Endgame {
    puzzle: Puzzle,
    table: Arc<Table>,
}

impl Endgame {
    /// Opens the tables, and first builds what the cache lacks of them. A sequel must come before
    /// the formation that leads to it.
    pub fn open_all(
        formations: &[Formation],
        cache: &Cache,
        progress: Progress,
    ) -> Result<Vec<Arc<Self>>, TableError> {
        let unsolved = |formation| Puzzle {
            space: Space::new(formation),
            sequel: None,
        };
        let puzzles: Vec<_> = formations.iter().map(unsolved).collect();
        cache.check_room(&puzzles)?;
        let work = |puzzle: &Puzzle| puzzle.layers().iter().map(|layer| layer.work).sum::<f64>();
        let (mut done, all) = (0.0, puzzles.iter().map(work).sum::<f64>());

        let mut endgames = Vec::<Arc<Self>>::new();
        for mut puzzle in puzzles {
            puzzle.sequel = puzzle.space.formation().sequel.map(|sequel| {
                let place = formations.iter().position(|other| other == sequel);
                Arc::clone(&endgames[place.expect("a sequel is among the formations")])
            });
            let part = work(&puzzle);
            let table = cache.solve(&puzzle, &|share| progress((done + share * part) / all))?;
            done += part;
            endgames.push(Arc::new(Self { puzzle, table }));
        }
        Ok(endgames)
    }

    pub fn formation(&self) -> &Formation {
        self.puzzle.space.formation()
    }

    /// How many positions were solved.
    pub fn positions(&self) -> u64 {
        self.puzzle
            .layers()
            .iter()
            .map(|layer| layer.work as u64)
            .sum()
    }

    pub fn bytes(&self) -> u64 {
        self.table.bytes()
    }

    /// The chance of success after each of [`Direction::ALL`], if `grid` is in this formation, in
    /// any corner and either way round, and the table knows a move for it.
    pub fn chances(&self, grid: &Grid) -> Option<[f32; 4]> {
        let (small, large) = self.small_and_large(grid)?;
        let walls = self.puzzle.space.walls();
        let mut fitting = Symmetry::all().filter(|symmetry| symmetry.board(large).0 == walls);
        fitting.find_map(|symmetry| {
            if !self.goal_suits(|cell| grid.get(symmetry.source(cell)).map_or(0, Tile::rank)) {
                return None;
            }
            let chances = self.chances_of(with_walls(symmetry.board(small), walls));
            let chances = Direction::ALL.map(|way| chances[symmetry.direction(way).index()]);
            (chances != [0.0; 4]).then_some(chances)
        })
    }

    /// The tiles below the target, and a 1 for each of the others. `None` if two of those are equal:
    /// they should be merged, and are no walls.
    fn small_and_large(&self, grid: &Grid) -> Option<(Bitboard, Bitboard)> {
        let (mut small, mut large, mut seen) = (Bitboard(0), Bitboard(0), 0);
        for (cell, tile) in grid.tiles() {
            if tile.rank() < self.formation().target {
                small = small.with_rank(cell, tile.rank());
            } else if seen & tile.value() == 0 {
                (large, seen) = (large.with_rank(cell, 1), seen | tile.value());
            } else {
                return None;
            }
        }
        Some((small, large))
    }

    /// A wall that the target is to merge with must be next to a goal.
    fn goal_suits(&self, rank_at: impl Fn(Cell) -> u8) -> bool {
        let formation = self.formation();
        let mut cells = Size::CLASSIC.cells();
        let Some(twin) = cells.find(|&cell| rank_at(cell) == formation.target) else {
            return true;
        };
        let steps =
            |cell: Cell| cell.row().abs_diff(twin.row()) + cell.column().abs_diff(twin.column());
        let goals = Bitboard(self.puzzle.space.goals());
        (Size::CLASSIC.cells()).any(|cell| goals.rank(cell) != 0 && steps(cell) == 1)
    }

    /// For a board that lies as the plan does.
    fn chances_of(&self, board: Bitboard) -> [f32; 4] {
        board.slides().map(|(after, _)| {
            if after == board {
                0.0
            } else {
                self.after_slide(after)
            }
        })
    }

    pub(super) fn after_slide(&self, board: Bitboard) -> f32 {
        let stored = || {
            let sum = free_sum(board);
            let layer = self.puzzle.space.layer(sum)?;
            let kept = Chances::read(self.table.layer(sum.into())?, layer.slots());
            Some(kept.get(layer.slot(board)))
        };
        self.puzzle.reward(board).or_else(stored).unwrap_or(0.0)
    }
}

fn free_sum(board: Bitboard) -> u32 {
    let ranks = Size::CLASSIC.cells().map(|cell| board.rank(cell));
    let free = ranks.filter(|&rank| rank < WALL - 1);
    free.map(|rank| 1 << rank & !1).sum()
}
