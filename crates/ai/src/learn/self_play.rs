//! One thread's games: it plays the move that looks best, and then learns from the result.

use arena2048_game::random::{Deal, Rng, Stream};
use arena2048_game::referee::Game;
use arena2048_game::rules::{Direction, Grid, Rules, Tile};
use arena2048_game::sys::prefetch;

use super::features::Features;
use super::learner::Learner;
use super::{LearningMethod, value_function};

/// A game on a large board has a million moves, so it is learnt from in batches of this many.
pub(super) const MOVES_PER_BATCH: usize = 1 << 15;

/// A game that is lost in fewer moves than this is not restarted.
const SHORTEST_RESTARTED: usize = 100;
/// A restart may well get further than its game, so a chain of them needs a limit.
const MOST_RESTARTS: usize = 10;

pub(super) struct SelfPlay<'a> {
    learner: &'a Learner,
    rules: &'a Rules,
    method: &'a LearningMethod,
    after_states: Vec<Grid>,
    features: [Features; 4],
}

pub(super) struct PlayedGame {
    pub score: u64,
    pub grid: Grid,
    pub moves: u64,
    pub end: GameEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameEnd {
    Lost,
    MoveLimit,
    Abandoned,
}

/// A slide, with the sum of its tiles and how much that is expected to grow.
struct ChosenMove {
    after_state: Grid,
    points: u64,
    estimate: (u64, f32),
}

impl<'a> SelfPlay<'a> {
    pub fn new(learner: &'a Learner, rules: &'a Rules, method: &'a LearningMethod) -> Self {
        Self {
            learner,
            rules,
            method,
            after_states: Vec::new(),
            features: Default::default(),
        }
    }

    /// Plays a deal, and then its restarts, which add only to `moves`. Between the batches of a
    /// long game, `must_stop` is called with the moves so far.
    pub fn play(&mut self, deal: Deal, must_stop: &dyn Fn(u64) -> bool) -> PlayedGame {
        let mut rng = Stream::Computer.of(deal);
        let mut game = self.play_from(Game::new(self.rules, deal).grid(), &mut rng, must_stop);
        let mut end = game.end;
        for _ in 0..MOST_RESTARTS {
            let length = self.after_states.len();
            if self.method.restart == 0.0 || end != GameEnd::Lost || length < SHORTEST_RESTARTED {
                break;
            }
            let from = self.after_states[((length - 1) as f64 * self.method.restart) as usize];
            let again = self.play_from(self.with_new_tiles(from, &mut rng), &mut rng, must_stop);
            game.moves += again.moves;
            end = again.end;
        }
        game
    }

    /// Continues past a win, since a learner that was stopped there would learn to delay winning.
    fn play_from(
        &mut self,
        mut grid: Grid,
        rng: &mut Rng,
        must_stop: &dyn Fn(u64) -> bool,
    ) -> PlayedGame {
        let (mut score, mut moves) = (0, 0);
        self.after_states.clear();
        let end = loop {
            let Some(choice) = self.choose(&grid) else {
                self.learn((grid.total_of_tiles(), 0.0));
                break GameEnd::Lost;
            };
            if moves == self.rules.max_moves() {
                self.learn(choice.estimate);
                break GameEnd::MoveLimit;
            }
            if self.after_states.len() == MOVES_PER_BATCH {
                self.learn(choice.estimate);
                self.after_states.clear();
                if must_stop(moves) {
                    break GameEnd::Abandoned;
                }
            }
            self.after_states.push(choice.after_state);
            score += choice.points;
            moves += 1;
            grid = self.with_new_tiles(choice.after_state, rng);
        };
        PlayedGame {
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
    fn choose(&mut self, grid: &Grid) -> Option<ChosenMove> {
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
            let growth = value_function::growth(weights, features);
            if best.is_none_or(|(_, most)| growth > most) {
                best = Some((direction, growth));
            }
        }
        let (direction, growth) = best?;
        let slide = grid.slide(direction);
        Some(ChosenMove {
            after_state: slide.grid(),
            points: slide.points(),
            // No slide changes the sum.
            estimate: (self.features[0].sum, growth),
        })
    }

    #[inline(always)]
    fn with_new_tiles(&self, grid: Grid, rng: &mut Rng) -> Grid {
        with_random_tiles(grid, self.rules.tiles_per_turn(), self.rules, rng)
    }
}

/// Places as many of `count` tiles as there is room for.
#[inline(always)]
pub(super) fn with_random_tiles(
    mut grid: Grid,
    count: usize,
    rules: &Rules,
    rng: &mut Rng,
) -> Grid {
    for _ in 0..count {
        if let Some(cell) = rng.pick(grid.empty_cells()) {
            let is_four = rng.chance(rules.four_chance());
            grid.set(cell, if is_four { Tile::FOUR } else { Tile::TWO });
        }
    }
    grid
}
