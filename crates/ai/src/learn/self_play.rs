//! One thread's games: it plays the move that looks best, and then learns from what came of it.

use arena2048_game::random::{Deal, Rng, Stream};
use arena2048_game::referee::Game;
use arena2048_game::rules::{Direction, Grid, Rules, Tile};
use arena2048_game::sys::prefetch;

use super::features::Features;
use super::learner::Learner;
use super::{Method, model};

/// A game on a large board has a million moves, and is learnt from in stretches.
const LONGEST_STRETCH: usize = 1 << 15;

/// A game that is lost sooner than this is not taken up again.
const SHORTEST_RESTARTED: usize = 100;
/// A restart may well get further than its game, so a chain of them needs a limit.
const MOST_RESTARTS: usize = 10;

pub(super) struct SelfPlay<'a> {
    learner: &'a Learner,
    rules: &'a Rules,
    method: &'a Method,
    after_states: Vec<Grid>,
    features: [Features; 4],
}

pub(super) struct Played {
    pub score: u64,
    pub grid: Grid,
    pub moves: u64,
    pub end: End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Lost,
    MoveLimit,
    Abandoned,
}

/// A slide, with the sum of its tiles and how much that is expected to grow.
struct Choice {
    after_state: Grid,
    points: u64,
    outlook: (u64, f32),
}

impl<'a> SelfPlay<'a> {
    pub fn new(learner: &'a Learner, rules: &'a Rules, method: &'a Method) -> Self {
        Self {
            learner,
            rules,
            method,
            after_states: Vec::new(),
            features: Default::default(),
        }
    }

    /// Plays a deal, and then its restarts, which count toward `moves` alone. Between the stretches
    /// of a long game, `must_stop` is asked with the moves so far.
    pub fn play(&mut self, deal: Deal, must_stop: &dyn Fn(u64) -> bool) -> Played {
        let mut rng = deal.rng(Stream::Computer);
        let mut game = self.play_from(Game::new(self.rules, deal).grid(), &mut rng, must_stop);
        let mut end = game.end;
        for _ in 0..MOST_RESTARTS {
            let length = self.after_states.len();
            if self.method.restart == 0.0 || end != End::Lost || length < SHORTEST_RESTARTED {
                break;
            }
            let from = self.after_states[((length - 1) as f64 * self.method.restart) as usize];
            let again = self.play_from(self.with_new_tiles(from, &mut rng), &mut rng, must_stop);
            game.moves += again.moves;
            end = again.end;
        }
        game
    }

    /// It plays on past a win, since a learner that was stopped there would learn to put it off.
    fn play_from(
        &mut self,
        mut grid: Grid,
        rng: &mut Rng,
        must_stop: &dyn Fn(u64) -> bool,
    ) -> Played {
        let (mut score, mut moves) = (0, 0);
        self.after_states.clear();
        let end = loop {
            let Some(choice) = self.choose(&grid) else {
                self.learn((grid.sum(), 0.0));
                break End::Lost;
            };
            if moves == self.rules.max_moves() {
                self.learn(choice.outlook);
                break End::MoveLimit;
            }
            if self.after_states.len() == LONGEST_STRETCH {
                self.learn(choice.outlook);
                self.after_states.clear();
                if must_stop(moves) {
                    break End::Abandoned;
                }
            }
            self.after_states.push(choice.after_state);
            score += choice.points;
            moves += 1;
            grid = self.with_new_tiles(choice.after_state, rng);
        };
        Played {
            score,
            grid,
            moves,
            end,
        }
    }

    fn learn(&self, next: (u64, f32)) {
        self.learner.learn(&self.after_states, next, self.method);
    }

    #[inline(always)]
    fn choose(&mut self, grid: &Grid) -> Option<Choice> {
        let weights = &*self.learner.weights;
        // All the indices come first, so that the reads of all the moves overlap.
        let (mut legal, mut count) = ([Direction::Up; 4], 0);
        for direction in grid.legal_moves() {
            let features = &mut self.features[count];
            (self.learner.indexer).read(&grid.slide(direction).grid(), features);
            for &index in features.rows().as_flattened() {
                prefetch(weights, index as usize);
            }
            legal[count] = direction;
            count += 1;
        }
        let mut best: Option<(Direction, f32)> = None;
        for (features, &direction) in self.features.iter().zip(&legal[..count]) {
            let growth = model::growth(weights, features);
            if best.is_none_or(|(_, most)| growth > most) {
                best = Some((direction, growth));
            }
        }
        let (direction, growth) = best?;
        let slide = grid.slide(direction);
        Some(Choice {
            after_state: slide.grid(),
            points: slide.points(),
            // No slide changes the sum.
            outlook: (self.features[0].sum, growth),
        })
    }

    #[inline(always)]
    fn with_new_tiles(&self, mut grid: Grid, rng: &mut Rng) -> Grid {
        for _ in 0..self.rules.tiles_per_turn() {
            if let Some(cell) = rng.pick(grid.empty_cells()) {
                let is_four = rng.chance(self.rules.four_chance());
                grid.set(cell, if is_four { Tile::FOUR } else { Tile::TWO });
            }
        }
        grid
    }
}
