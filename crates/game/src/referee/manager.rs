//! The referee: asks each side in turn, judges the reply, and applies it.

use std::time::Duration;

use super::scoresheet::{Held, Scoresheet, Slot, Stage};
use super::seat::{Answer, Briefing, Fault, Reply, Seat};
use super::{Agent, Event, Game, GameRecord, InProcess, Observer, Offence, Phase, TimeControl};
use crate::agent::{Computer, Placement, Player, Question, Role};
use crate::random::{Deal, Stream};
use crate::rules::Rules;
use crate::sys::Clock;

/// Referees games. It keeps the real grid and the clock; a reply that is late or illegal, or a
/// panic, ends the game as a forfeit.
///
/// Agents run on the calling thread, so one that never returns blocks it. A
/// `Tournament` guards against that too.
///
/// ```
/// use arena2048::prelude::*;
/// use arena2048::{Deal, GameManager, Outcome, Rules};
///
/// struct First;
/// impl Player for First {
///     fn choose_move(&mut self, turn: &mut Turn) -> Direction {
///         turn.legal_moves().next().unwrap()
///     }
/// }
/// impl Computer for First {
///     fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
///         Placement::at(turn.grid().empty_cells().next().unwrap())
///     }
/// }
///
/// let record = GameManager::new(Rules::default()).play(Deal::new(1, 1), First, First);
/// assert_eq!(record.outcome(), Outcome::NoMoves);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GameManager {
    rules: Rules,
    /// By [`Role`].
    times: [TimeControl; 2],
    picks_value: bool,
    clock: Clock,
}

impl GameManager {
    /// A referee with the default [`TimeControl`] for both sides.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            times: [TimeControl::default(); 2],
            picks_value: false,
            clock: Clock::System,
        }
    }

    /// Sets the time limits of both sides.
    pub fn time(self, time: TimeControl) -> Self {
        let times = [time; 2];
        Self { times, ..self }
    }

    /// Sets the time limits of one side.
    pub fn time_for(mut self, role: Role, time: TimeControl) -> Self {
        self.times[role as usize] = time;
        self
    }

    /// Sets whether the Computer may name the value of a tile.
    pub fn picks_value(mut self, picks_value: bool) -> Self {
        self.picks_value = picks_value;
        self
    }

    #[cfg(test)]
    pub(crate) fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Plays one game to its end.
    pub fn play(&self, deal: Deal, player: impl Player, computer: impl Computer) -> GameRecord {
        self.play_observed(deal, player, computer, |_, _: &Game| {})
    }

    /// Plays one game, and tells `observer` of each step.
    pub fn play_observed(
        &self,
        deal: Deal,
        player: impl Player,
        computer: impl Computer,
        observer: impl Observer,
    ) -> GameRecord {
        let mut player = InProcess::once(Agent::player(player), self.clock.clone());
        let mut computer = InProcess::once(Agent::computer(computer), self.clock.clone());
        let played = self.referee(deal, [&mut player, &mut computer], observer, &Slot::new());
        played.expect("nobody else can reach the slot").0
    }

    /// Plays one game between `seats`, which go by [`Role`]. `None` if it was seized from `slot`.
    #[doc(hidden)]
    pub fn referee<O: Observer>(
        &self,
        deal: Deal,
        seats: [&mut dyn Seat; 2],
        observer: O,
        slot: &Slot<O>,
    ) -> Option<(GameRecord, O)> {
        let mut held = slot.open(Scoresheet::new(Game::new(&self.rules, deal), observer));

        let mut started = 0;
        for role in Role::BOTH {
            let briefing = self.briefing(deal, role);
            let start = || seats[role as usize].start(&briefing);
            let result;
            (held, result) = held.during(role, Stage::Start, briefing.time.startup, start)?;
            started += 1;
            if let Err(fault) = result {
                held.sheet().forfeit(role, Stage::Start, fault);
                break;
            }
        }

        let [player_limit, computer_limit] = self.times.map(|time| time.wall_limit());
        while let Some(role) = held.sheet().side_to_move() {
            // Each side gets a copy of the code, with no further test of whose turn it is.
            held = match role {
                Role::Player => self.turn(held, Role::Player, seats[0], player_limit)?,
                Role::Computer => self.turn(held, Role::Computer, seats[1], computer_limit)?,
            };
        }
        let Phase::Over(outcome) = held.sheet().phase() else {
            unreachable!("a game that is not over waits for one side");
        };

        let score = held.sheet().game.score();
        for role in Role::BOTH.into_iter().take(started) {
            let limit = self.times[role as usize].startup;
            let end = || seats[role as usize].end(score, outcome);
            (held, ()) = held.during(role, Stage::End(outcome), limit, end)?;
        }
        held.close(outcome)
    }

    /// Asks one side, and makes its step. `None` if the game was seized meanwhile.
    #[inline(always)]
    fn turn<'s, O: Observer>(
        &self,
        mut held: Held<'s, O>,
        role: Role,
        seat: &mut dyn Seat,
        wall_limit: Option<Duration>,
    ) -> Option<Held<'s, O>> {
        let question = self.question(held.sheet(), role);
        let slot = held.let_go(role, Stage::Turn, wall_limit);
        let answer = seat.ask(&question, &self.times[role as usize]);
        let mut held = slot.take_back()?;
        if let Err(fault) = self.apply(held.sheet(), role, &answer) {
            held.sheet().forfeit(role, Stage::Turn, fault);
        }
        Some(held)
    }

    #[doc(hidden)]
    pub fn briefing(&self, deal: Deal, role: Role) -> Briefing<'_> {
        let stream = [Stream::Player, Stream::Computer][role as usize];
        Briefing {
            role,
            rules: &self.rules,
            time: &self.times[role as usize],
            picks_value: self.picks_value && role == Role::Computer,
            seed: deal.agent_seed(stream),
            game: deal.game(),
        }
    }

    #[inline]
    pub(super) fn question(&self, sheet: &Scoresheet<impl Observer>, role: Role) -> Question<'_> {
        Question {
            grid: sheet.game.grid(),
            rules: &self.rules,
            score: sheet.game.score(),
            number: sheet.turn_number(),
            tiles_to_place: sheet.game.tiles_to_place(),
            picks_value: self.picks_value && role == Role::Computer,
        }
    }

    /// Charges the time, and makes the step if it came in time and is legal.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        sheet: &mut Scoresheet<impl Observer>,
        role: Role,
        answer: &Answer,
    ) -> Result<(), Fault> {
        let control = &self.times[role as usize];
        let time = control.charged(answer.spent);
        sheet.charge(role, time, answer.cut_short);

        let reply = answer.reply.as_ref().map_err(Fault::clone)?;
        if control.is_late(answer.spent) {
            let (spent, limit) = (answer.spent, control.describe_limit());
            let what = format!("replied after {spent}; the limit is {limit}");
            return Err(Fault::new(Offence::Timeout, what));
        }

        let game = &mut sheet.game;
        let step = match *reply {
            Reply::Slide(direction) => game.slide(direction).map(|points| Event::Slid {
                direction,
                points,
                time,
            }),
            Reply::Place(named) => {
                let cell = named.cell();
                let allowed = if self.picks_value {
                    named
                } else {
                    Placement::at(cell)
                };
                game.place(allowed).map(|tile| Event::Placed { cell, tile })
            }
        };
        let event = step.map_err(|illegal| Fault::new(Offence::Illegal, illegal.to_string()))?;
        sheet.observer.observe(event, game);
        Ok(())
    }
}
