//! Minimax: the slide that is best against the worst tiles.

use arena2048_game::agent::{Player, Role, Turn};
use arena2048_game::rules::{Direction, Layout};

use super::alpha_beta::{self, AlphaBeta, DECIDED, Values, Window};
use super::board::Board;
use super::model::Model;
use super::pace::{OutOfTime, Pace, Steps};
use super::table::TableMemory;
use super::{Analysis, Evaluation, Limit};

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
        match *turn.grid().layout() {
            Layout::FourByFour(board) => match board.bitboard() {
                Some(board) if self.limit.largest_in_sight(turn) < 1 << 16 => {
                    self.deepen(board, turn, rate)
                }
                _ => self.deepen(board, turn, rate),
            },
            Layout::OtherSize(board) => self.deepen(board, turn, rate),
        }
    }

    fn deepen(&mut self, board: impl Board, turn: &mut Turn, rate: Rate) -> Analysis {
        let model = Model::new(&self.evaluation, turn.rules());
        let values = Values::PICKED.unless_certain(model.four_chance);
        Pace::run(turn, Role::Player, self.limit, Steps::Every, |pace| {
            let search = |tree: &mut AlphaBeta<E>, depth, earlier: Option<Analysis>| {
                rate_moves(
                    tree,
                    board,
                    depth,
                    earlier.and_then(|earlier| earlier.best),
                    rate,
                )
            };
            let deepest = alpha_beta::deepen(&model, values, &mut self.table, pace, search);
            let deepest = deepest.unwrap_or_default();
            let nodes = pace.nodes();
            Analysis { nodes, ..deepest }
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

/// The favourite, which was best at the depth before, goes first and so also wins a tie.
fn rate_moves(
    tree: &mut AlphaBeta<impl Evaluation>,
    board: impl Board,
    depth: u8,
    favourite: Option<Direction>,
    rate: Rate,
) -> Result<Analysis, OutOfTime> {
    let mut order = Direction::ALL;
    order.sort_by_key(|&direction| Some(direction) != favourite);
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
