//! The conditions of a game, and what each agent is told of them.

use super::game::Game;
use super::seat::Briefing;
use super::time_limits::TimeControl;
use crate::agent::{ByRole, Question, Role};
use crate::random::{Deal, Stream};
use crate::rules::Rules;

/// What stays the same in every game between two entrants.
#[derive(Clone, Debug)]
pub struct GameSettings {
    pub rules: Rules,
    pub time: ByRole<TimeControl>,
    /// Whether the Computer may name the value of a tile.
    pub picks_value: bool,
}

impl GameSettings {
    /// For a game in which only one side is an agent, so that only its limits matter.
    pub fn for_one_agent(rules: Rules, time: TimeControl, picks_value: bool) -> Self {
        Self {
            rules,
            time: ByRole::from_fn(|_| time),
            picks_value,
        }
    }

    pub fn briefing(&self, deal: Deal, role: Role) -> Briefing<'_> {
        let stream = match role {
            Role::Player => Stream::Player,
            Role::Computer => Stream::Computer,
        };
        Briefing {
            role,
            rules: &self.rules,
            time: &self.time[role],
            picks_value: self.picks_value && role == Role::Computer,
            seed: deal.agent_seed(stream),
            game: deal.game(),
        }
    }

    /// The question borrows nothing from `game`, which a watchdog may take while the agent thinks.
    #[inline]
    pub(super) fn question(&self, game: &Game, role: Role) -> Question<'_> {
        Question {
            grid: game.grid(),
            rules: &self.rules,
            score: game.score(),
            number: game.turn_number(),
            tiles_to_place: game.tiles_to_place(),
            picks_value: self.picks_value && role == Role::Computer,
        }
    }
}
