//! Minimax: the slide that is best against the worst tiles.
//!
//! This is the tuned code. `players/textbook/minimax.rs` has the same algorithm on one page.
#![warn(missing_docs)]

use std::any::Any;

use arena2048_game::agent::{Analysis, Player, Role, Turn};
use arena2048_game::rules::{Direction, Layout};

use super::alpha_beta::{self, AlphaBeta, DECIDED, TileChoice, Window};
use super::board::Board;
use super::deepening::{Deepening, Depths, OutOfTime};
use super::evaluation::{Dynamic, Search};
use super::evaluations::run_built_in;
use super::model::GameModel;
use super::transposition::TableMemory;
use super::{Evaluation, Limit};

/// A Player that expects the worst cell and the worst value that the rules can draw.
///
/// ```
/// use arena2048::agent::Scenario;
/// use arena2048::search::{Corner, Limit, Minimax};
/// use arena2048::{Direction, Player};
///
/// let mut player = Minimax::new(Corner, Limit::depth(1));
/// let scenario = Scenario::new("0,0,64/0,0,2".parse()?);
/// assert_eq!(scenario.ask(|turn| player.choose_move(turn)), Direction::Left);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Minimax<E> {
    evaluation: E,
    limit: Limit,
    table: TableMemory,
}

/// Which first moves need their true value. Proving that a move is not the best is much quicker.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rate {
    All,
    Best,
}

impl<E: Evaluation> Minimax<E> {
    /// A search for one game. Making it costs nothing.
    pub fn new(evaluation: E, limit: Limit) -> Self {
        let table = TableMemory::default();
        Self {
            evaluation,
            limit,
            table,
        }
    }

    /// Rates every legal move. At the same depth it picks what [`Player::choose_move`] does, but
    /// takes longer.
    pub fn analyse(&mut self, turn: &mut Turn) -> Analysis {
        self.search(turn, Rate::All)
    }

    fn search(&mut self, turn: &mut Turn, rate: Rate) -> Analysis {
        let (limit, table) = (self.limit, &mut self.table);
        self.evaluation.dispatch_search(TurnSearch {
            limit,
            rate,
            table,
            turn,
        })
    }
}

impl<E: Evaluation> Player for Minimax<E> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let mut legal = turn.legal_moves();
        let best = match legal.len() {
            1 => legal.next(),
            _ => self.search(turn, Rate::Best).best(),
        };
        best.expect("a Player has a legal move")
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        Some(self.analyse(turn))
    }
}

struct TurnSearch<'a, 't> {
    limit: Limit,
    rate: Rate,
    table: &'a mut TableMemory,
    turn: &'a mut Turn<'t>,
}

impl Search for TurnSearch<'_, '_> {
    type Found = Analysis;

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
    fn with_dynamic(self, evaluation: &dyn Evaluation) -> Analysis {
        match *self.turn.grid().layout() {
            Layout::FourByFour(board) => self.deepen(&Dynamic::new(evaluation), board),
            Layout::OtherSize(board) => self.deepen(&Dynamic::new(evaluation), board),
        }
    }

    fn deepen<E: Evaluation>(self, evaluation: &E, board: impl Board) -> Analysis {
        let Self {
            limit,
            rate,
            table,
            turn,
        } = self;
        let model = GameModel::new(evaluation, turn.rules());
        let tile_choice = TileChoice::PICKED.unless_certain(model.four_chance);
        let analysis = Deepening::run(turn, Role::Player, limit, Depths::Every, |deepening| {
            let search = |tree: &mut AlphaBeta<E>, depth, earlier: Option<Analysis>| {
                rate_moves(
                    tree,
                    board,
                    depth,
                    earlier.and_then(|earlier| earlier.best),
                    rate,
                )
            };
            let deepest = alpha_beta::deepen(&model, tile_choice, table, deepening, search);
            let deepest = deepest.unwrap_or_default();
            let nodes = deepening.nodes();
            Analysis { nodes, ..deepest }
        });
        turn.report_search(&analysis);
        analysis
    }
}

/// The move that was best at the depth before goes first and so also wins a tie.
fn rate_moves(
    tree: &mut AlphaBeta<impl Evaluation>,
    board: impl Board,
    depth: u8,
    earlier_best: Option<Direction>,
    rate: Rate,
) -> Result<Analysis, OutOfTime> {
    let mut order = Direction::ALL;
    order.sort_by_key(|&direction| Some(direction) != earlier_best);
    let slides = board.slides();

    let mut analysis = Analysis {
        depth,
        ..Analysis::default()
    };
    let mut best = f64::NEG_INFINITY;
    for direction in order {
        let (after, points) = slides[direction.index()];
        if after == board {
            continue;
        }
        let window = match rate {
            Rate::All => Window::OPEN,
            Rate::Best => Window {
                alpha: best,
                ..Window::OPEN
            },
        };
        let value = tree.slide_value(after, points, depth, window)?;
        if value > best {
            (best, analysis.best) = (value, Some(direction));
        }
        let is_decided = value.abs() >= DECIDED;
        let shown = if is_decided {
            f64::INFINITY.copysign(value)
        } else {
            value
        };
        analysis.values[direction.index()] = Some(shown);
        analysis.risks[direction.index()] = f64::from(shown == f64::NEG_INFINITY);
    }
    Ok(analysis)
}
