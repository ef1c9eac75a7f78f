//! Minimax from the other side: the placement that hurts the Player most.
#![warn(missing_docs)]

use std::any::Any;

use arena2048_game::agent::{Computer, Placement, Role, Turn};
use arena2048_game::rules::{Direction, Layout};

use super::alpha_beta::{self, TileChoice, Window};
use super::board::Board;
use super::deepening::{Deepening, Depths};
use super::evaluation::{Dynamic, Search};
use super::evaluations::run_built_in;
use super::limit::QUICK_LINES;
use super::model::GameModel;
use super::transposition::TableMemory;
use super::{Evaluation, Limit};

/// A Computer that leaves the lowest evaluation to a Player who slides as well as possible.
///
/// Its depth counts its own turns, each with the slide that answers it. Unless it
/// [picks values](Turn::picks_value), it takes the mean over the value that is drawn for a cell.
///
/// ```
/// use arena2048::agent::Scenario;
/// use arena2048::search::{Adversary, Corner, Limit};
/// use arena2048::Computer;
///
/// let mut computer = Adversary::new(Corner, Limit::depth(2));
/// let scenario = Scenario::new("8,4,0/2,0,0".parse()?).tiles_to_place(1).picks_value(true);
/// assert!(scenario.ask(|turn| computer.choose_placement(turn)).tile().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Adversary<E> {
    evaluation: E,
    limit: Limit,
    table: TableMemory,
}

impl<E: Evaluation> Adversary<E> {
    /// A search for one game. The evaluation is the Player's: higher is better for the Player.
    pub fn new(evaluation: E, limit: Limit) -> Self {
        let table = TableMemory::default();
        Self {
            evaluation,
            limit,
            table,
        }
    }
}

impl<E: Evaluation> Computer for Adversary<E> {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        let mut empty = turn.grid().empty_cells();
        let is_forced = empty.len() == 1 && !turn.picks_value();
        let first = Placement::at(empty.next().expect("a Computer has an empty cell"));
        if is_forced {
            return first;
        }
        let (limit, table) = (self.limit, &mut self.table);
        let found = self
            .evaluation
            .dispatch_search(TurnSearch { limit, table, turn });
        found.unwrap_or(first)
    }
}

struct TurnSearch<'a, 't> {
    limit: Limit,
    table: &'a mut TableMemory,
    turn: &'a mut Turn<'t>,
}

impl Search for TurnSearch<'_, '_> {
    type Found = Option<Placement>;

    fn with_any(self, evaluation: &impl Evaluation) -> Self::Found {
        match self.limit.bitboard(self.turn) {
            Some(board) => self.deepen(evaluation, board),
            None => self.with_dynamic(evaluation),
        }
    }

    #[inline(never)]
    fn with_built_in(self, evaluation: &dyn Any) -> Self::Found {
        run_built_in(self, evaluation, |search, score| search.with_any(score))
    }
}

impl TurnSearch<'_, '_> {
    #[inline(never)]
    fn with_dynamic(self, evaluation: &dyn Evaluation) -> Option<Placement> {
        match *self.turn.grid().layout() {
            Layout::FourByFour(board) => self.deepen(&Dynamic::new(evaluation), board),
            Layout::OtherSize(board) => self.deepen(&Dynamic::new(evaluation), board),
        }
    }

    fn deepen<E: Evaluation>(self, evaluation: &E, board: impl Board) -> Option<Placement> {
        let Self { limit, table, turn } = self;
        let model = GameModel::new(evaluation, turn.rules());
        let tile_choice = if turn.picks_value() {
            TileChoice::PICKED
        } else {
            TileChoice::DRAWN.unless_certain(model.four_chance)
        };
        let tiles = tiles_to_plan(turn.tiles_to_place(), board.empty_cells().len());
        Deepening::run(turn, Role::Computer, limit, Depths::Every, |deepening| {
            alpha_beta::deepen(&model, tile_choice, table, deepening, |tree, depth, _| {
                let (_, choice) = tree.worst_placement(board, tiles, depth, Window::OPEN)?;
                Ok(choice.placement())
            })
        })
    }
}

/// How many of this turn's tiles to plan together. With many tiles on an open board, even depth 1
/// would never finish if it planned them all.
fn tiles_to_plan(due: usize, empty: usize) -> usize {
    let mut lines = Direction::ALL.len() as u64;
    let fits = |placed: &usize| {
        lines *= 2 * (empty - placed) as u64;
        lines <= QUICK_LINES
    };
    (0..due.clamp(1, empty)).take_while(fits).count()
}
