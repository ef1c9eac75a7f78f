//! One environment: a game, its Computer, and how its episode ended.

use arena2048_ai::learn::{Environment, Snapshot};
use arena2048_game::agent::Role;
use arena2048_game::random::Rng;
use arena2048_game::referee::{GameSettings, Outcome, Phase, Seat, SeatError};
use arena2048_game::rules::{Direction, Directions, Grid};
use arena2048_game::sys::Clock;
use arena2048_tournament::kinds::SeatMaker;

/// What all the episodes of an environment share.
pub struct Conditions {
    pub settings: GameSettings,
    /// `None` for `random`, whose tiles the [`Environment`] places faster itself.
    pub computer: Option<SeatMaker>,
    pub ends_on_illegal: bool,
    /// Illegal actions count too.
    pub max_steps: u64,
}

pub struct Episode {
    pub environment: Environment,
    computer: Option<Box<dyn Seat>>,
    steps: u64,
    pub terminated: bool,
    pub truncated: bool,
}

/// An [`Episode`] in values that Python can pickle: the grid, the counters, the states of the game's
/// two random streams and of the Computer's, and whether it is terminated and truncated.
pub type SavedEpisode = (Vec<u8>, [u64; 5], [u128; 2], Option<u128>, [bool; 2]);

impl Episode {
    pub fn new(conditions: &Conditions, environment: Environment) -> Result<Self, SeatError> {
        let mut episode = Self {
            environment,
            computer: (conditions.computer.as_ref()).map(|make| make(&Clock::System)),
            steps: 0,
            terminated: false,
            truncated: false,
        };
        episode.begin(conditions)?;
        Ok(episode)
    }

    /// Starts the first episode of `seed`, or else the next one; from `grid`, if there is one.
    pub fn reset(
        &mut self,
        conditions: &Conditions,
        seed: Option<u64>,
        grid: Option<Grid>,
    ) -> Result<(), SeatError> {
        let rules = &conditions.settings.rules;
        if let Some(computer) = &mut self.computer {
            let outcome = match self.environment.game().phase() {
                Phase::Over(outcome) => outcome,
                _ => Outcome::MoveLimit,
            };
            computer.end(self.environment.score(), outcome)?;
        }
        match seed {
            Some(seed) => self.environment = Environment::new(rules, seed),
            None => _ = self.environment.reset(),
        }
        if let Some(grid) = grid {
            self.environment = Environment::restored(
                rules,
                Snapshot {
                    grid,
                    ..self.environment.snapshot()
                },
            );
        }
        self.begin(conditions)
    }

    fn begin(&mut self, conditions: &Conditions) -> Result<(), SeatError> {
        (self.steps, self.terminated, self.truncated) = (0, false, false);
        let deal = self.environment.game().deal();
        match &mut self.computer {
            Some(computer) => computer.start(&conditions.settings.briefing(deal, Role::Computer)),
            None => Ok(()),
        }
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        self.environment.game().grid_in_place()
    }

    #[inline]
    pub fn has_ended(&self) -> bool {
        self.terminated | self.truncated
    }

    /// The slides that change the grid. A truncated episode still has them, since a learner looks
    /// past its end.
    #[inline]
    pub fn legal_moves(&self) -> Directions {
        self.grid().legal_moves()
    }

    /// The first half of a step. Returns the points. Once the episode has ended, nothing changes.
    #[inline(always)]
    pub fn slide(&mut self, conditions: &Conditions, direction: Direction) -> u64 {
        if self.has_ended() {
            return 0;
        }
        let points = self.environment.slide(direction).ok();
        self.steps += 1;
        self.terminated = points.is_none() & conditions.ends_on_illegal;
        self.truncated = self.steps >= conditions.max_steps;
        points.unwrap_or(0)
    }

    /// The second half: places any tiles that are due, and sees whether the game is over.
    #[inline(always)]
    pub fn place(&mut self, conditions: &Conditions) -> Result<(), SeatError> {
        match &mut self.computer {
            None => self.environment.place_at_random(),
            Some(seat) => self
                .environment
                .place_by(&conditions.settings, seat.as_mut())?,
        }
        let phase = self.environment.game().phase();
        self.terminated |= matches!(phase, Phase::Over(Outcome::NoMoves | Outcome::Won));
        self.truncated |= phase == Phase::Over(Outcome::MoveLimit);
        Ok(())
    }

    pub fn save(&mut self) -> SavedEpisode {
        let Snapshot {
            seed,
            episodes,
            grid,
            score,
            moves,
            streams,
        } = self.environment.snapshot();
        let mut ranks = vec![0; grid.size().area()];
        grid.write_ranks(&mut ranks);
        let computer = self.computer.as_mut().and_then(|seat| seat.stream());
        (
            ranks,
            [seed, episodes, score, moves, self.steps],
            streams,
            computer.map(|stream| stream.state()),
            [self.terminated, self.truncated],
        )
    }

    /// Of the Computer, only its random stream is restored.
    pub fn restore(
        conditions: &Conditions,
        grid: Grid,
        saved: &SavedEpisode,
    ) -> Result<Self, SeatError> {
        let &(_, [seed, episodes, score, moves, steps], streams, computer, [terminated, truncated]) =
            saved;
        let snapshot = Snapshot {
            seed,
            episodes,
            grid,
            score,
            moves,
            streams,
        };
        let mut episode = Self::new(
            conditions,
            Environment::restored(&conditions.settings.rules, snapshot),
        )?;
        let stream = episode.computer.as_mut().and_then(|seat| seat.stream());
        if let Some((stream, state)) = stream.zip(computer) {
            *stream = Rng::from_state(state);
        }
        Ok(Self {
            steps,
            terminated,
            truncated,
            ..episode
        })
    }
}
