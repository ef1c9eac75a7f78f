//! The game as a search sees it: the rules in force, and an evaluation made safe to add up.

use arena2048_game::rules::{Grid, Rules, Tile};

use super::Evaluation;
use super::board::Board;

/// No evaluation counts for more than this, which leaves room for sums and for wins and losses.
pub(super) const LARGEST_VALUE: f64 = 1e300;

/// A tile that the referee may draw.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub tile: Tile,
    pub chance: f64,
}

pub(super) struct GameModel<'a, E> {
    pub evaluation: &'a E,
    pub tiles_per_turn: usize,
    pub four_chance: f64,
    /// The value of the tile that ends the game, or one that no tile has.
    final_value: u64,
    /// Those that win at once, and then the others from the likeliest.
    draws: Vec<Draw>,
    winning_draws: usize,
}

impl<'a, E: Evaluation> GameModel<'a, E> {
    pub fn new(evaluation: &'a E, rules: &Rules) -> Self {
        let final_value = if rules.stop_at_win() {
            rules.win_tile().value()
        } else {
            u64::MAX
        };
        let four_chance = rules.four_chance();
        let both = [(Tile::TWO, 1.0 - four_chance), (Tile::FOUR, four_chance)];
        let mut draws = both.map(|(tile, chance)| Draw { tile, chance }).to_vec();
        draws.retain(|draw| draw.chance > 0.0);
        let wins = |draw: &Draw| draw.tile.value() >= final_value;
        draws.sort_by_key(|draw| (!wins(draw), draw.chance < 0.5));
        Self {
            evaluation,
            tiles_per_turn: rules.tiles_per_turn(),
            four_chance,
            final_value,
            winning_draws: draws.iter().filter(|draw| wins(draw)).count(),
            draws,
        }
    }

    #[inline(always)]
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    #[inline(always)]
    pub fn winning_and_other_draws(&self) -> (&[Draw], &[Draw]) {
        self.draws.split_at(self.winning_draws)
    }

    /// Whether a tile of `value` would end the game as a win.
    #[inline]
    pub fn wins_with(&self, value: u64) -> bool {
        value >= self.final_value
    }

    /// The value of a board just after a slide.
    #[inline(always)]
    pub fn value(&self, board: impl Board) -> f64 {
        bounded(self.evaluation.evaluate(&board.into()))
    }

    /// The value of a board with no move left. `None` is worse than any.
    #[cold]
    pub fn lost_value(&self, board: impl Board) -> Option<f64> {
        self.evaluation.lost_value(&board.into()).map(bounded)
    }

    /// What the points of a slide add to a value.
    #[inline(always)]
    pub fn reward(&self, points: u64) -> f64 {
        if self.evaluation.adds_points() {
            points as f64
        } else {
            -0.0
        }
    }

    /// Whether a slide that scored `points` and left `board` ends the game as a win.
    #[inline(always)]
    pub fn slide_wins(&self, board: impl Board, points: u64) -> bool {
        points >= self.final_value && self.holds_final_tile(board.into())
    }

    /// Whether a new tile ends the game as a win, as a 4 does if that is the winning tile.
    #[inline]
    pub fn tile_wins(&self, tile: Tile) -> bool {
        self.wins_with(tile.value())
    }

    #[cold]
    fn holds_final_tile(&self, grid: Grid) -> bool {
        grid.max_tile().is_some_and(|tile| self.tile_wins(tile))
    }
}

/// Unlike `f64::clamp`, this turns NaN into the lowest value.
#[inline(always)]
fn bounded(value: f64) -> f64 {
    let raised = if value > -LARGEST_VALUE {
        value
    } else {
        -LARGEST_VALUE
    };
    if raised < LARGEST_VALUE {
        raised
    } else {
        LARGEST_VALUE
    }
}
