//! Expectimax: the best slide, on average over the tiles that may follow.
//!
//! This is the tuned code. `players/textbook/expectimax.rs` has the same algorithm on one page.
#![warn(missing_docs)]

mod leaves;
mod node_value;
mod pruning;
mod tree;

use std::any::Any;

use arena2048_game::agent::{Analysis, Player, Role, Turn};
use arena2048_game::rules::{Direction, Layout, SmallBitboard};
use leaves::{FromTables, Leaves, OneByOne};
pub(super) use node_value::NodeValue;
use node_value::RiskAndValue;
pub use pruning::MinChance;
use pruning::Pruning;
use tree::Tree;

use super::board::Board;
use super::deepening::{Deepening, Depths};
use super::evaluation::{Dynamic, Search};
use super::evaluations::{LineMemory, run_built_in};
use super::model::GameModel;
use super::transposition::TableMemory;
use super::{Evaluation, Limit, LineScore, SumOfLines};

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
        let margin = self.evaluation.margin(&turn.grid());
        let pruning = Pruning::new(self.min_chance, margin);
        let search = TurnSearch::new(self.limit, pruning, &mut self.table, &mut self.lines, turn);
        self.evaluation.dispatch_search(search)
    }

    /// [`analyse`](Self::analyse), by the tuned code where the position allows. The evaluation must
    /// value every loss.
    pub(crate) fn analyse_by_lines(&mut self, turn: &mut Turn) -> Analysis
    where
        E: SumOfLines,
    {
        let pruning = Pruning::new(self.min_chance, self.evaluation.margin(&turn.grid()));
        let model = GameModel::new(&self.evaluation, turn.rules());
        let search = TurnSearch::new(self.limit, pruning, &mut self.table, &mut self.lines, turn);
        match search.limit.bitboard(search.turn) {
            Some(board) if !model.wins_with(search.largest_in_sight()) => {
                search.run(&model, board, &mut FromTables::<f64>::default())
            }
            _ => search.with_dynamic(&self.evaluation),
        }
    }
}

struct TurnSearch<'a, 't> {
    limit: Limit,
    pruning: Pruning,
    table: &'a mut TableMemory,
    /// Only a `LineScore` takes it.
    lines: Option<&'a mut LineMemory>,
    turn: &'a mut Turn<'t>,
}

impl Search for TurnSearch<'_, '_> {
    type Found = Analysis;

    fn with_any(self, evaluation: &impl Evaluation) -> Analysis {
        let model = GameModel::new(evaluation, self.turn.rules());
        match *self.turn.grid().layout() {
            Layout::FourByFour(board) => self.run(&model, board, &mut OneByOne),
            Layout::OtherSize(_) => self.with_dynamic(evaluation),
        }
    }

    #[inline(never)]
    fn with_built_in(self, evaluation: &dyn Any) -> Analysis {
        run_built_in(self, evaluation, Self::with_lines)
    }
}

impl<'a, 't> TurnSearch<'a, 't> {
    fn new(
        limit: Limit,
        pruning: Pruning,
        table: &'a mut TableMemory,
        lines: &'a mut LineMemory,
        turn: &'a mut Turn<'t>,
    ) -> Self {
        let limit = match pruning.margin {
            Some(_) => limit.for_narrow_search(),
            None => limit,
        };
        Self {
            limit,
            pruning,
            table,
            lines: Some(lines),
            turn,
        }
    }

    fn largest_in_sight(&self) -> u64 {
        self.limit.largest_in_sight(self.turn)
    }

    #[inline(never)]
    fn with_dynamic(self, evaluation: &dyn Evaluation) -> Analysis {
        let evaluation = Dynamic::new(evaluation);
        let model = GameModel::new(&evaluation, self.turn.rules());
        match *self.turn.grid().layout() {
            Layout::FourByFour(board) => self.run(&model, board, &mut OneByOne),
            Layout::OtherSize(board) => self.run(&model, board, &mut OneByOne),
        }
    }

    /// A `LineScore` has tuned code that rates many leaves at once, and knows nothing of winning.
    fn with_lines(mut self, score: &LineScore) -> Analysis {
        let (model, grid) = (GameModel::new(score, self.turn.rules()), self.turn.grid());
        let largest = self.largest_in_sight();
        if model.wins_with(largest) {
            return self.with_dynamic(score);
        }
        let lines = self.lines.take().expect("a search runs once");
        let has_tables = largest < 1 << 16 && score.has_tables(grid.size());
        match *grid.layout() {
            Layout::FourByFour(board) => match board.bitboard().filter(|_| has_tables) {
                Some(board) if score.values_losses() => {
                    self.run(&model, board, &mut FromTables::<f64>::default())
                }
                Some(board) => self.run(&model, board, &mut FromTables::<RiskAndValue>::default()),
                None if score.values_losses() => self.run(&model, board, lines),
                None => self.with_dynamic(score),
            },
            Layout::OtherSize(_) if !score.values_losses() => self.with_dynamic(score),
            Layout::OtherSize(board) => match SmallBitboard::of(&grid).filter(|_| has_tables) {
                Some(board) => self.run(&model, board, &mut FromTables::<f64>::default()),
                None => self.run(&model, board, lines),
            },
        }
    }

    fn run<E: Evaluation, B: Board, L: Leaves<E, B>>(
        self,
        model: &GameModel<E>,
        board: B,
        leaves: &mut L,
    ) -> Analysis {
        let analysis = Deepening::run(
            self.turn,
            Role::Player,
            self.limit,
            Depths::AsNeeded,
            |deepening| {
                let mut deepest = Analysis::default();
                while let Some(depth) = deepening.deepen() {
                    // With `min_chance`, an entry depends on the line that first led to it. Starting
                    // afresh makes the result the same whichever depths were searched before.
                    let mut tables = self.table.empty_tables(depth, L::NodeValue::WORDS);
                    // A lone thread hands over no results, and in one table it finds a board at any depth.
                    if deepening.threads() == 1 {
                        tables = tables.undivided();
                    }
                    let rate = |leaves: &mut L, deepening: &mut Deepening| {
                        Tree::new(model, self.pruning, tables, leaves, deepening)
                            .rate_moves(board, depth)
                    };
                    let help = |deepening: &mut Deepening| drop(rate(&mut L::default(), deepening));
                    match deepening.with_helpers(help, |deepening| rate(leaves, deepening)) {
                        Ok(analysis) => deepest = analysis,
                        Err(_) => break,
                    }
                }
                let nodes = deepening.nodes();
                Analysis { nodes, ..deepest }
            },
        );
        self.turn.report_search(&analysis);
        analysis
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
