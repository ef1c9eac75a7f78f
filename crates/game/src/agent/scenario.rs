//! Asking an agent about one grid, outside any game.
#![warn(missing_docs)]

use std::time::Duration;

use super::{Question, Turn};
use crate::random::Rng;
use crate::rules::{Grid, Rules};
use crate::sys::{Clock, Stopwatch};

/// A made-up position, to try an agent on in a test.
///
/// ```
/// use arena2048::agent::Scenario;
/// use arena2048::{Direction, Player, Turn};
///
/// struct First;
/// impl Player for First {
///     fn choose_move(&mut self, turn: &mut Turn) -> Direction {
///         turn.legal_moves().next().unwrap()
///     }
/// }
///
/// let scenario = Scenario::new("2,4/0,0".parse()?);
/// assert_eq!(scenario.ask(|turn| First.choose_move(turn)), Direction::Down);
/// # Ok::<(), arena2048::rules::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Scenario {
    grid: Grid,
    rules: Rules,
    seed: u64,
    time_limit: Option<Duration>,
    tiles_to_place: usize,
    picks_value: bool,
    clock: Clock,
}

impl Scenario {
    /// The first turn on `grid`, under classic rules for its size and with no time limit.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            rules: Rules::classic_on(grid.size()),
            seed: 0,
            time_limit: None,
            tiles_to_place: 0,
            picks_value: false,
            clock: Clock::System,
        }
    }

    /// Sets the rules, which should be for the grid's size.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Seeds the agent's random stream.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets what [`Turn::time_left`] counts down from. Nothing enforces it.
    pub fn time_limit(self, limit: Duration) -> Self {
        let time_limit = Some(limit);
        Self { time_limit, ..self }
    }

    /// Makes it a Computer's turn, with `count` tiles to place before the next slide.
    pub fn tiles_to_place(mut self, count: usize) -> Self {
        self.tiles_to_place = count;
        self
    }

    /// Sets [`Turn::picks_value`].
    pub fn picks_value(mut self, picks_value: bool) -> Self {
        self.picks_value = picks_value;
        self
    }

    #[doc(hidden)]
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Starts the clock and hands the turn to `agent`.
    pub fn ask<T>(&self, agent: impl FnOnce(&mut Turn) -> T) -> T {
        let question = Question {
            grid: self.grid,
            rules: &self.rules,
            score: 0,
            number: 1,
            tiles_to_place: self.tiles_to_place,
            picks_value: self.picks_value,
        };
        let mut rng = Rng::new(self.seed);
        let stopwatch = Stopwatch::wall(&self.clock);
        let mut turn = Turn::new(&question, &mut rng, stopwatch, self.time_limit);
        agent(&mut turn)
    }
}
