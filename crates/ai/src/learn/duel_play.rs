//! One thread's games against an adversary, which places the tile that the network fears most.
//!
//! Two sides that always do their best repeat a few games, and learn nothing about the rest. So some
//! tiles are random, and in some games a plain search slides. What follows such a move says nothing
//! about best play, so the moves before it learn from the network's estimate instead.

use arena2048_game::agent::{Player, Scenario};
use arena2048_game::random::{Deal, Rng, Stream};
use arena2048_game::referee::Game;
use arena2048_game::rules::{Direction, Grid, Rules, Tile};

use super::features::Features;
use super::learner::Learner;
use super::self_play::{GameEnd, MOVES_PER_BATCH, PlayedGame, with_random_tiles};
use super::{LearningMethod, value_function};
use crate::search::{Limit, Minimax, Shape, ShapeWeights};

/// Each game has its own share of random tiles, up to this. Most have far less.
const MOST_RANDOM_TILES: f64 = 0.7;
/// The share of games in which the plain search slides, so that the network knows the grids of
/// other Players.
const GAMES_BY_SEARCH: f64 = 0.4;
/// A grid with a move is worth at least this much more than a lost one.
const LEAST_GROWTH: f32 = 0.1;
/// Longer than nearly any game on 4x4, and about a second on 8x8.
const MOVES_BETWEEN_STOPS: u64 = 4096;

pub(super) struct DuelPlay<'a> {
    learner: &'a Learner,
    rules: &'a Rules,
    method: &'a LearningMethod,
    search: Minimax<Shape>,
    /// Those since the last move that was not the best.
    after_states: Vec<Grid>,
    features: Features,
}

/// A grid with the Player to move, its best slide, and how much its tiles are expected to grow.
#[derive(Clone, Copy)]
struct RatedGrid {
    grid: Grid,
    best: Option<Direction>,
    growth: f32,
}

impl<'a> DuelPlay<'a> {
    pub fn new(learner: &'a Learner, rules: &'a Rules, method: &'a LearningMethod) -> Self {
        Self {
            learner,
            rules,
            method,
            search: Minimax::new(Shape::new(ShapeWeights::default()), Limit::depth(2)),
            after_states: Vec::new(),
            features: Features::default(),
        }
    }

    /// In a long game, `must_stop` is called now and then with the moves so far.
    pub fn play(&mut self, deal: Deal, must_stop: &dyn Fn(u64) -> bool) -> PlayedGame {
        let rng = &mut Stream::Computer.of(deal);
        let random_share = MOST_RANDOM_TILES * rng.fraction().powi(2);
        let is_by_search = rng.chance(GAMES_BY_SEARCH);
        let mut now = self.rate(Game::new(self.rules, deal).grid());
        let (mut score, mut moves) = (0, 0);
        let end = loop {
            let Some(best) = now.best else {
                break GameEnd::Lost;
            };
            if moves == self.rules.max_moves() {
                break GameEnd::MoveLimit;
            }
            if (moves + 1) % MOVES_PER_BATCH as u64 == 0 {
                self.learn_up_to(now);
            }
            if (moves + 1) % MOVES_BETWEEN_STOPS == 0 && must_stop(moves) {
                break GameEnd::Abandoned;
            }
            let direction = if is_by_search {
                Scenario::new(now.grid).ask(|turn| self.search.choose_move(turn))
            } else {
                best
            };
            if direction != best {
                self.learn_up_to(now);
            }
            let slide = now.grid.slide(direction);
            self.after_states.push(slide.grid());
            (score, moves) = (score + slide.points(), moves + 1);

            now = self.worst_tiles(slide.grid(), rng);
            if rng.chance(random_share) {
                self.learn_up_to(now);
                let tiles = self.rules.tiles_per_turn();
                now = self.rate(with_random_tiles(slide.grid(), tiles, self.rules, rng));
            }
        };
        self.learn_up_to(now);
        PlayedGame {
            score,
            grid: now.grid,
            moves,
            end,
        }
    }

    fn learn_up_to(&mut self, next: RatedGrid) {
        let estimate = (next.grid.total_of_tiles(), next.growth);
        (self.learner).learn(&self.after_states, estimate, self.method);
        self.after_states.clear();
    }

    /// Picks the cell and value of a turn's last tile. Any before it are random.
    fn worst_tiles(&mut self, after_state: Grid, rng: &mut Rng) -> RatedGrid {
        let tiles = (self.rules.tiles_per_turn()).min(after_state.empty_cells().len());
        let before = with_random_tiles(after_state, tiles - 1, self.rules, rng);
        let values: &[Tile] = match self.rules.four_chance() {
            0.0 => &[Tile::TWO],
            1.0 => &[Tile::FOUR],
            _ => &[Tile::TWO, Tile::FOUR],
        };
        let (mut worst, mut lowest, mut last_reply) = (None, f32::INFINITY, Direction::Up);
        for cell in before.empty_cells() {
            for &tile in values {
                let (mut grid, added) = (before, tile.value() as f32);
                grid.set(cell, tile);
                let rated = self.rate_up_to(grid, lowest - added, last_reply);
                last_reply = rated.best.unwrap_or(last_reply);
                if worst.is_none() || added + rated.growth < lowest {
                    (worst, lowest) = (Some(rated), added + rated.growth);
                }
            }
        }
        worst.expect("a slide leaves an empty cell")
    }

    fn rate(&mut self, grid: Grid) -> RatedGrid {
        self.rate_up_to(grid, f32::INFINITY, Direction::Up)
    }

    /// Tries the slide `first` before the others, and stops at one whose growth is `enough`.
    #[inline(always)]
    fn rate_up_to(&mut self, grid: Grid, enough: f32, first: Direction) -> RatedGrid {
        let legal = grid.legal_moves();
        let others = legal.filter(|&direction| direction != first);
        let (mut best, mut most) = (None, 0.0);
        for direction in legal
            .contains(first)
            .then_some(first)
            .into_iter()
            .chain(others)
        {
            (self.learner.indexer).read(&grid.slide(direction).grid(), &mut self.features);
            let growth = value_function::growth(&self.learner.weights, &self.features);
            if growth.max(LEAST_GROWTH) > most {
                (best, most) = (Some(direction), growth.max(LEAST_GROWTH));
            }
            if most >= enough {
                break;
            }
        }
        RatedGrid {
            grid,
            best,
            growth: most,
        }
    }
}
