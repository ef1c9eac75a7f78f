//! The game as reinforcement learning wants it: reset, then step.
#![warn(missing_docs)]

use arena2048_game::agent::Placement;
use arena2048_game::random::{Deal, Rng, Stream};
use arena2048_game::referee::{Game, IllegalStep, Outcome, Phase};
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
    pub fn grid(&self) -> Grid {
        self.game.grid()
    }

    /// The points of this episode so far.
    pub fn score(&self) -> u64 {
        self.game.score()
    }

    /// The slides that change the grid, and none once the episode is over.
    pub fn legal_moves(&self) -> Directions {
        match self.game.phase() {
            Phase::Over(_) => Directions::default(),
            _ => self.grid().legal_moves(),
        }
    }

    /// Slides, and places the tiles that follow. A move that the rules forbid changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<Step, IllegalStep> {
        let reward = self.game.slide(direction)?;
        let after_state = self.grid();
        while self.game.phase() == Phase::Place
            && let Some(cell) = self.cells.pick(self.game.grid().empty_cells())
        {
            self.game.place(Placement::at(cell))?;
        }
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

/// A game to learn from. Its number is higher than that of any game of a tournament.
pub(super) const fn training_deal(seed: u64, episode: u64) -> Deal {
    Deal::new(seed, 1 << 63 | episode)
}
