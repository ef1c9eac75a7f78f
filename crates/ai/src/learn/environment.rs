//! The game as reinforcement learning wants it: reset, then step.
#![warn(missing_docs)]

use arena2048_game::agent::{Placement, Role};
use arena2048_game::random::{Deal, Rng, Stream};
use arena2048_game::referee::{
    Game, GameSettings, IllegalStep, Outcome, Phase, Scoresheet, Seat, SeatError, SteppedGame,
};
use arena2048_game::rules::{Direction, Directions, Grid, Rules};

/// A single-agent game under any [`Rules`], with tiles placed at random. It steps the same [`Game`]
/// as the referee, and its episodes never repeat a deal of a tournament.
///
/// ```
/// use arena2048::Rules;
/// use arena2048::learn::Environment;
///
/// let mut environment = Environment::new(&Rules::default(), 7);
/// environment.reset();
/// let mut points = 0;
/// while let Some(direction) = environment.legal_moves().next() {
///     points += environment.step(direction)?.reward();
/// }
/// assert_eq!(points, environment.score());
/// # Ok::<(), arena2048::game::IllegalStep>(())
/// ```
#[derive(Clone, Debug)]
pub struct Environment {
    seed: u64,
    episodes: u64,
    game: Game,
    cells: Rng,
}

/// What one move led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    reward: u64,
    after_state: Grid,
    grid: Grid,
    phase: Phase,
}

impl Step {
    /// The points of the slide.
    pub fn reward(&self) -> u64 {
        self.reward
    }

    /// The grid after the slide, before any new tile.
    pub fn after_state(&self) -> Grid {
        self.after_state
    }

    /// The grid after the new tiles, from which the next move is made.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether the game itself ended: no move is left, or it is won under `stop_at_win`. No more
    /// reward can follow from this grid.
    pub fn terminated(&self) -> bool {
        matches!(self.phase, Phase::Over(Outcome::NoMoves | Outcome::Won))
    }

    /// Whether `max_moves` stopped a game that could have continued. The grid's value is then not
    /// 0.
    pub fn truncated(&self) -> bool {
        self.phase == Phase::Over(Outcome::MoveLimit)
    }
}

impl Environment {
    /// Ready to play its first episode. The same seed and moves give the same episodes.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self::at_episode(rules, seed, 0)
    }

    /// Starts the next episode, and returns its first grid.
    pub fn reset(&mut self) -> Grid {
        *self = Self::at_episode(self.game.rules(), self.seed, self.episodes + 1);
        self.grid()
    }

    /// The grid from which the next move is made.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.game.grid()
    }

    /// The points of this episode so far.
    pub fn score(&self) -> u64 {
        self.game.score()
    }

    /// The slides that change the grid, and none once the episode is over.
    #[inline]
    pub fn legal_moves(&self) -> Directions {
        match self.game.phase() {
            Phase::Over(_) => Directions::default(),
            _ => self.grid().legal_moves(),
        }
    }

    /// Slides, and places the tiles that follow. A move that the rules forbid changes nothing.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Result<Step, IllegalStep> {
        let reward = self.game.slide(direction)?;
        let after_state = self.grid();
        self.place_at_random();
        Ok(Step {
            reward,
            after_state,
            grid: self.grid(),
            phase: self.game.phase(),
        })
    }

    fn at_episode(rules: &Rules, seed: u64, episodes: u64) -> Self {
        let deal = training_deal(seed, episodes);
        Self {
            seed,
            episodes,
            game: Game::new(rules, deal),
            cells: Stream::Computer.of(deal),
        }
    }
}

/// All that an [`Environment`] holds but its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Snapshot {
    pub seed: u64,
    pub episodes: u64,
    pub grid: Grid,
    pub score: u64,
    pub moves: u64,
    /// The states of the streams of tile values and of cells.
    pub streams: [u128; 2],
}

/// For the Python package, whose environments have any Computer and can be saved.
#[doc(hidden)]
impl Environment {
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            seed: self.seed,
            episodes: self.episodes,
            grid: self.grid(),
            score: self.score(),
            moves: self.game.moves(),
            streams: [self.game.tile_values().state(), self.cells.state()],
        }
    }

    pub fn restored(rules: &Rules, saved: Snapshot) -> Self {
        let start = Self::at_episode(rules, saved.seed, saved.episodes);
        let [tile_values, cells] = saved.streams.map(Rng::from_state);
        Self {
            game: (start.game).resumed_at(saved.grid, saved.score, saved.moves, tile_values),
            cells,
            ..start
        }
    }

    /// The first half of [`step`](Self::step).
    #[inline(always)]
    pub fn slide(&mut self, direction: Direction) -> Result<u64, IllegalStep> {
        self.game.slide(direction)
    }

    /// The second half: places any tiles that are due.
    #[inline(always)]
    pub fn place_at_random(&mut self) {
        while self.game.phase() == Phase::Place
            && let Some(cell) = self.cells.pick(self.game.grid_in_place().empty_cells())
        {
            let placed = self.game.place(Placement::at(cell));
            placed.expect("a tile is due, and the cell is empty");
        }
    }

    /// Has a Computer, which has been started, place any tiles that are due.
    pub fn place_by(
        &mut self,
        settings: &GameSettings,
        computer: &mut dyn Seat,
    ) -> Result<(), SeatError> {
        let sheet = Scoresheet::unobserved(self.game.clone());
        let sheet = SteppedGame::unwatched(settings, sheet, |game| {
            while game.side_to_move() == Some(Role::Computer) {
                game.ask(Role::Computer, computer);
            }
        });
        self.game = sheet.game().clone();
        sheet.error().cloned().map_or(Ok(()), Err)
    }
}

/// A game to learn from. Its number is higher than that of any game of a tournament.
pub const fn training_deal(seed: u64, episode: u64) -> Deal {
    Deal::new(seed, 1 << 63 | episode)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(environment: &mut Environment, moves: usize) -> Vec<Step> {
        let mut step = || {
            if environment.legal_moves().is_empty() {
                environment.reset();
            }
            environment.step(environment.legal_moves().next().unwrap())
        };
        (0..moves).map(|_| step().unwrap()).collect()
    }

    #[test]
    fn a_restored_environment_plays_on_as_the_original_does() {
        let rules = Rules::default();
        let mut original = Environment::new(&rules, 3);
        for moves in [0, 1, 77, 500] {
            play(&mut original, moves);
            let mut restored = Environment::restored(&rules, original.snapshot());
            assert_eq!(play(&mut restored, 600), play(&mut original, 600));
            assert_eq!(restored.snapshot(), original.snapshot());
        }
    }
}
