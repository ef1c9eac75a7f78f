//! The library's way to play one game between two agents.
#![warn(missing_docs)]

use super::game::Game;
use super::in_process::{Agent, InProcess};
use super::observer::Observer;
use super::record::GameRecord;
use super::scoresheet::Scoresheet;
use super::seat::Seat;
use super::settings::GameSettings;
use super::stepped_game::SteppedGame;
use super::time_limits::TimeControl;
use crate::agent::{ByRole, Computer, Player, Role};
use crate::random::Deal;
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
    settings: GameSettings,
    clock: Clock,
}

impl GameManager {
    /// A referee with the default [`TimeControl`] for both sides.
    pub fn new(rules: Rules) -> Self {
        Self {
            settings: GameSettings {
                rules,
                time: ByRole::default(),
                picks_value: false,
            },
            clock: Clock::System,
        }
    }

    /// Sets the time limits of both sides.
    pub fn time(self, time: TimeControl) -> Self {
        self.time_for(Role::Player, time)
            .time_for(Role::Computer, time)
    }

    /// Sets the time limits of one side.
    pub fn time_for(mut self, role: Role, time: TimeControl) -> Self {
        self.settings.time[role] = time;
        self
    }

    /// Sets whether the Computer may name the value of a tile.
    pub fn picks_value(mut self, picks_value: bool) -> Self {
        self.settings.picks_value = picks_value;
        self
    }

    #[cfg(test)]
    pub(crate) fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Plays one game to its end.
    pub fn play(&self, deal: Deal, player: impl Player, computer: impl Computer) -> GameRecord {
        self.play_unobserved(deal, Agent::player(player), Agent::computer(computer))
    }

    /// It is not generic, so that the game loop is compiled here and not by each caller.
    fn play_unobserved(&self, deal: Deal, player: Agent, computer: Agent) -> GameRecord {
        self.play_agents(deal, player, computer, |_, _: &Game| {})
    }

    /// Plays one game, and tells `observer` of each step.
    pub fn play_observed(
        &self,
        deal: Deal,
        player: impl Player,
        computer: impl Computer,
        observer: impl Observer,
    ) -> GameRecord {
        self.play_agents(
            deal,
            Agent::player(player),
            Agent::computer(computer),
            observer,
        )
    }

    fn play_agents(
        &self,
        deal: Deal,
        player: Agent,
        computer: Agent,
        observer: impl Observer,
    ) -> GameRecord {
        let mut player = InProcess::once(player, self.clock.clone());
        let mut computer = InProcess::once(computer, self.clock.clone());
        let seats = ByRole::<&mut dyn Seat> {
            player: &mut player,
            computer: &mut computer,
        };
        let sheet = Scoresheet::new(Game::new(&self.settings.rules, deal), observer);
        let sheet = SteppedGame::unwatched(&self.settings, sheet, |game| game.play(seats));
        sheet.into_record().0
    }
}
