//! Expectimax: the best slide, on average over the tiles that may follow.

mod cuts;
mod leaves;
mod tree;
mod worth;

use arena2048_game::agent::{Player, Role, Turn};
use arena2048_game::rules::{Direction, Layout, SmallBitboard};
use cuts::Cuts;
pub use cuts::MinChance;
use leaves::{FromLines, FromTables, Leaves, OneByOne};
use tree::Tree;
use worth::Worth;

use super::board::Board;
use super::evaluations::LineMemory;
use super::model::Model;
use super::pace::{Pace, Steps};
use super::table::TableMemory;
use super::{Analysis, Evaluation, Limit, Shape, SumOfLines};

/// A Player that expects each new tile on any empty cell alike, with the value that the rules draw.
///
/// ```
/// use arena2048::agent::Scenario;
/// use arena2048::prelude::*;
/// use arena2048::search::{Expectimax, Limit};
///
/// let room = |grid: &Grid| grid.empty_cells().len() as f64;
/// let mut search = Expectimax::new(room, Limit::depth(1));
/// let analysis = Scenario::new("2,2/0,4".parse()?).ask(|turn| search.analyse(turn));
/// assert_eq!(analysis.value(Direction::Left), Some(2.0));
/// # Ok::<(), arena2048::rules::ParseGridError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Expectimax<E> {
    evaluation: E,
    limit: Limit,
    min_chance: MinChance,
    table: TableMemory,
    lines: LineMemory,
}

impl<E: Evaluation> Expectimax<E> {
    /// A search for one game. Making it costs nothing.
    pub fn new(evaluation: E, limit: Limit) -> Self {
        Self {
            evaluation,
            limit,
            min_chance: MinChance::default(),
            table: TableMemory::default(),
            lines: LineMemory::default(),
        }
    }

    /// Sets which lines are too unlikely to follow.
    pub fn min_chance(self, min_chance: MinChance) -> Self {
        Self { min_chance, ..self }
    }

    /// Makes it another search, in the same memory.
    pub(crate) fn reset(&mut self, evaluation: E, limit: Limit, min_chance: MinChance) {
        (self.evaluation, self.limit, self.min_chance) = (evaluation, limit, min_chance);
    }

    /// Rates every legal move.
    pub fn analyse(&mut self, turn: &mut Turn) -> Analysis {
        let cuts = Cuts::new(self.min_chance, self.evaluation.margin(&turn.grid()));
        let search = Search::new(self.limit, cuts, &mut self.table);
        let model = Model::new(&self.evaluation, turn.rules());
        let largest = search.limit.largest_in_sight(turn);
        match (self.evaluation.as_shape(), *turn.grid().layout()) {
            (Some(shape), _) if !model.wins_with(largest) => {
                search.run_shape(shape, largest, &mut self.lines, turn)
            }
            (_, Layout::FourByFour(board)) => search.run(&model, board, &mut OneByOne, turn),
            (_, Layout::OtherSize(board)) => search.run(&model, board, &mut OneByOne, turn),
        }
    }

    /// [`analyse`](Self::analyse), by the tuned code where the position allows.
    pub(crate) fn analyse_by_lines(&mut self, turn: &mut Turn) -> Analysis
    where
        E: SumOfLines,
    {
        let cuts = Cuts::new(self.min_chance, self.evaluation.margin(&turn.grid()));
        let search = Search::new(self.limit, cuts, &mut self.table);
        let model = Model::new(&self.evaluation, turn.rules());
        let largest = search.limit.largest_in_sight(turn);
        if let Layout::FourByFour(board) = *turn.grid().layout()
            && let Some(board) = board.bitboard()
            && largest < 1 << 16
            && !model.wins_with(largest)
        {
            return search.run(&model, board, &mut FromLines, turn);
        }
        self.analyse(turn)
    }
}

/// One turn's search.
struct Search<'a> {
    limit: Limit,
    cuts: Cuts,
    table: &'a mut TableMemory,
}

impl<'a> Search<'a> {
    fn new(limit: Limit, cuts: Cuts, table: &'a mut TableMemory) -> Self {
        let limit = match cuts.margin {
            Some(_) => limit.for_narrow_search(),
            None => limit,
        };
        Self { limit, cuts, table }
    }

    fn run_shape(
        self,
        shape: &Shape,
        largest: u64,
        lines: &mut LineMemory,
        turn: &mut Turn,
    ) -> Analysis {
        let model = Model::new(shape, turn.rules());
        let (grid, fits_bitboard) = (turn.grid(), largest < 1 << 16);
        match *grid.layout() {
            Layout::FourByFour(board) => match board.bitboard().filter(|_| fits_bitboard) {
                Some(board) => self.run(&model, board, &mut FromTables, turn),
                None => self.run(&model, board, lines, turn),
            },
            Layout::OtherSize(board) => match SmallBitboard::of(&grid).filter(|_| fits_bitboard) {
                Some(board) => self.run(&model, board, &mut FromTables, turn),
                None => self.run(&model, board, lines, turn),
            },
        }
    }

    fn run<E: Evaluation, B: Board, L: Leaves<E, B>>(
        self,
        model: &Model<E>,
        board: B,
        leaves: &mut L,
        turn: &mut Turn,
    ) -> Analysis {
        Pace::run(turn, Role::Player, self.limit, Steps::AsNeeded, |pace| {
            let mut deepest = Analysis::default();
            while let Some(depth) = pace.deepen() {
                // With `min_chance`, an entry depends on the line that first led to it. Starting
                // afresh makes the result the same whichever depths were searched before.
                let mut tables = self.table.empty_tables(depth, L::Worth::WORDS);
                // A lone thread hands over no results, and in one table it finds a board at any depth.
                if pace.threads() == 1 {
                    tables = tables.undivided();
                }
                let rate = |leaves: &mut L, pace: &mut Pace| {
                    Tree::new(model, self.cuts, tables, leaves, pace).rate_moves(board, depth)
                };
                let help = |pace: &mut Pace| drop(rate(&mut L::default(), pace));
                match pace.with_helpers(help, |pace| rate(leaves, pace)) {
                    Ok(analysis) => deepest = analysis,
                    Err(_) => break,
                }
            }
            let nodes = pace.nodes();
            Analysis { nodes, ..deepest }
        })
    }
}

impl<E: Evaluation> Player for Expectimax<E> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let mut legal = turn.legal_moves();
        let best = match legal.len() {
            1 => legal.next(),
            _ => self.analyse(turn).best(),
        };
        best.expect("a Player has a legal move")
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        Some(self.analyse(turn))
    }
}
