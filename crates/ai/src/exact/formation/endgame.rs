//! Playing from the table of a formation.

use std::sync::Arc;

use arena2048_game::rules::{Bitboard, Direction, Grid};

use super::definition::Formation;
use super::fit::Fit;
use super::numbering::Numbering;
use super::problem::{FormationProblem, free_sum};
use crate::exact::{Cache, LayeredProblem, OnProgress, SolvedTable, TableError};

/// The solution of a [`Formation`].
#[derive(Debug)]
pub struct Endgame {
    problem: Arc<FormationProblem>,
    table: Arc<SolvedTable>,
    fit: Fit,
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
            endgames.push(Arc::new(Self {
                fit: Fit::new(problem.numbering.formation()),
                problem: Arc::new(problem),
                table,
            }));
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
        let each_way = self.fit.boards(grid).map(|(symmetry, board)| {
            let chances = self.chances_of(board);
            Direction::ALL.map(|way| chances[symmetry.direction(way).index()])
        });
        let best = |chances: &[f32; 4]| chances.iter().copied().fold(0.0, f32::max);
        (each_way.filter(|chances| best(chances) > 0.0)).max_by(|a, b| best(a).total_cmp(&best(b)))
    }

    /// Whether [`chances`](Self::chances) would answer without waiting for a disk.
    pub(crate) fn is_in_memory(&self, grid: &Grid) -> bool {
        let mut sums = self.fit.boards(grid).map(|(_, board)| free_sum(board));
        sums.all(|sum| self.problem.is_in_memory(&self.table, sum.into()))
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
