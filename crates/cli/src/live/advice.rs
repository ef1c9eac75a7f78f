//! Asking a Player what it would do.

use arena2048_game::agent::{Analysis, Role};
use arena2048_game::random::Deal;
use arena2048_game::referee::{Bout, Event, GameManager, Phase, Seat};
use arena2048_game::rules::{Direction, Grid};

use super::{Contestant, Mishap, Transcript};

/// A Player's move on one grid, with its opinion of the others if it has one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice {
    pub player: String,
    pub grid: Grid,
    pub best: Direction,
    pub analysis: Option<Analysis>,
}

impl Advice {
    /// Asks `player` about the start grid of `deal`.
    pub fn on_start(
        player: &Contestant,
        deal: Deal,
        transcript: &Transcript,
    ) -> Result<Self, Mishap> {
        let manager = GameManager::new(player.rules.clone()).time(player.entrant.time);
        let mut bout = Bout::new(manager, deal);
        Mishap::unless_playing(&bout)?;
        let mut seat = player.seat(transcript);
        bout.start(Role::Player, &mut seat);
        Self::ask(bout, player, &mut seat)
    }

    /// Has the move played in `trial`, so that the referee judges it like any other.
    pub(super) fn ask(
        mut trial: Bout,
        player: &Contestant,
        seat: &mut dyn Seat,
    ) -> Result<Self, Mishap> {
        let grid = trial.game().grid();
        let is_ready = trial.phase() == Phase::Slide;
        let analysis = is_ready.then(|| trial.ask_for_values(seat)).flatten();
        Mishap::unless_honest(&trial, player, seat)?;

        let slid = trial
            .take_events()
            .into_iter()
            .find_map(|event| match event {
                Event::Slid { direction, .. } => Some(direction),
                _ => None,
            });
        Ok(Self {
            player: player.name().to_owned(),
            grid,
            best: slid.expect("a Player that did not forfeit has moved"),
            analysis,
        })
    }

    pub fn value(&self, direction: Direction) -> Option<f64> {
        self.analysis?.value(direction)
    }

    pub fn risk(&self, direction: Direction) -> Option<f64> {
        self.analysis?.risk(direction)
    }

    /// The depth of the search, if there was one.
    pub fn depth(&self) -> Option<u8> {
        Some(self.analysis?.depth()).filter(|&depth| depth > 0)
    }

    /// The legal moves, and any idle ones that it rates: the best, then by risk and value.
    pub fn ranking(&self) -> Vec<Direction> {
        let legal = self.grid.legal_moves();
        let mut moves = Direction::ALL.to_vec();
        moves.retain(|&direction| legal.contains(direction) || self.value(direction).is_some());
        let merit = |direction| {
            let safety = self.risk(direction).map(|risk| -risk);
            (direction == self.best, safety, self.value(direction))
        };
        moves.sort_by(|&a, &b| {
            let order = merit(b).partial_cmp(&merit(a));
            order.unwrap_or(std::cmp::Ordering::Equal)
        });
        moves
    }

    /// What `suggest --json` prints, and the browser is sent. A value that is unknown or infinite
    /// is `null`.
    pub fn to_json(&self) -> serde_json::Value {
        let describe = |direction: Direction| {
            serde_json::json!({
                "direction": direction.as_str(),
                "points": self.grid.slide(direction).points(),
                "value": self.value(direction),
                "risk": self.risk(direction),
            })
        };
        serde_json::json!({
            "grid": self.grid.to_string(),
            "player": self.player,
            "best": self.best.as_str(),
            "depth": self.depth(),
            "moves": self.ranking().into_iter().map(describe).collect::<Vec<_>>(),
        })
    }
}
