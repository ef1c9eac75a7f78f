//! Playing from the table of a formation.

use std::sync::Arc;

use arena2048_game::rules::{Bitboard, Cell, Direction, Grid, Size, Tile};

use super::definition::{Formation, with_walls};
use super::numbering::Numbering;
use super::problem::{FormationProblem, free_sum};
use super::symmetry::Symmetry;
use crate::exact::{Cache, LayeredProblem, OnProgress, SolvedTable, TableError};

/// The solution of a [`Formation`].
#[derive(Debug)]
pub struct Endgame {
    problem: Arc<FormationProblem>,
    table: Arc<SolvedTable>,
}

impl Endgame {
    /// Opens the tables, and first builds what the cache lacks of them. A sequel must come before
    /// the formation that leads to it.
    pub(crate) fn open_all(
        formations: &[Formation],
        cache: &Cache,
        progress: OnProgress,
    ) -> Result<Vec<Arc<Self>>, TableError> {
        let unsolved = |formation| FormationProblem {
            numbering: Numbering::new(formation),
            sequel: None,
        };
        let problems: Vec<_> = formations.iter().map(unsolved).collect();
        cache.check_resources(&problems)?;
        let work = |problem: &FormationProblem| {
            problem.layers().iter().map(|layer| layer.work).sum::<f64>()
        };
        let (mut done, all) = (0.0, problems.iter().map(work).sum::<f64>());

        let mut endgames = Vec::<Arc<Self>>::new();
        for mut problem in problems {
            problem.sequel = problem.numbering.formation().sequel.map(|sequel| {
                let place = formations.iter().position(|other| other == sequel);
                let sequel = &endgames[place.expect("a sequel is among the formations")];
                (Arc::clone(&sequel.problem), Arc::clone(&sequel.table))
            });
            let part = work(&problem);
            let table = cache.solve(&problem, &|share| progress((done + share * part) / all))?;
            done += part;
            let problem = Arc::new(problem);
            endgames.push(Arc::new(Self { problem, table }));
        }
        Ok(endgames)
    }

    pub fn formation(&self) -> &Formation {
        self.problem.numbering.formation()
    }

    /// How many positions were solved.
    pub fn positions(&self) -> u64 {
        self.problem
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
        let walls = self.problem.numbering.walls();
        let mut fitting = Symmetry::all().filter(|symmetry| symmetry.board(large).0 == walls);
        fitting.find_map(|symmetry| {
            if !self.can_merge_at_goal(|cell| grid.get(symmetry.source(cell)).map_or(0, Tile::rank))
            {
                return None;
            }
            let chances = self.chances_of(with_walls(symmetry.board(small), walls));
            let chances = Direction::ALL.map(|way| chances[symmetry.direction(way).index()]);
            (chances != [0.0; 4]).then_some(chances)
        })
    }

    /// Whether [`chances`](Self::chances) would answer without waiting for a disk.
    pub(crate) fn is_in_memory(&self, grid: &Grid) -> bool {
        let walls = self.problem.numbering.walls();
        self.small_and_large(grid).is_none_or(|(small, large)| {
            large.0.count_ones() != walls.count_ones()
                || self
                    .problem
                    .is_in_memory(&self.table, free_sum(small).into())
        })
    }

    /// The tiles below the target, and a 1 for each of the others. `None` if two of the others are
    /// equal: they should be merged, so they are not walls.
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
    fn can_merge_at_goal(&self, rank_at: impl Fn(Cell) -> u8) -> bool {
        let formation = self.formation();
        let mut cells = Size::CLASSIC.cells();
        let Some(equal_wall) = cells.find(|&cell| rank_at(cell) == formation.target) else {
            return true;
        };
        let steps = |cell: Cell| {
            cell.row().abs_diff(equal_wall.row()) + cell.column().abs_diff(equal_wall.column())
        };
        let goals = Bitboard(self.problem.numbering.goals());
        (Size::CLASSIC.cells()).any(|cell| goals.rank(cell) != 0 && steps(cell) == 1)
    }

    /// For a board that is oriented as the formation's plan is.
    fn chances_of(&self, board: Bitboard) -> [f32; 4] {
        board.slides().map(|(after, _)| {
            if after == board {
                0.0
            } else {
                self.problem.stored_chance(&self.table, after)
            }
        })
    }
}
