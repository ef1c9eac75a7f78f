//! Asking a Player what it would do.

use arena2048_game::agent::Analysis;
use arena2048_game::random::Deal;
use arena2048_game::referee::{Game, Scoresheet};
use arena2048_game::rules::{Direction, Grid};
use serde::{Serialize, Serializer};

use super::contestant::Contestant;
use super::frame::Frame;
use super::seat::LiveSeat;
use super::step_error::{StepError, check_moved, check_not_over};
use super::transcript::Transcript;

/// Who gives hints and suggestions, unless another Player is named.
pub(crate) const DEFAULT_ADVISER: &str = "expectimax";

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
    ) -> Result<Self, StepError> {
        let mut sheet = Frame::scoresheet(Game::new(player.rules(), deal));
        check_not_over(&sheet)?;
        let grid = sheet.game().grid();
        let mut seat = LiveSeat::start(player, &mut sheet, transcript);
        let mut analysis = None;
        if sheet.error().is_none() {
            analysis = seat
                .run(&mut sheet, |game, seat| game.ask_for_values(seat))
                .flatten();
        }
        check_moved(&mut sheet, player, seat)?;
        Ok(Self::new(player, grid, &sheet, analysis))
    }

    /// `after` is the game after `player` has moved on `grid`, so the referee has accepted the move.
    pub(super) fn new(
        player: &Contestant,
        grid: Grid,
        after: &Scoresheet<Frame>,
        analysis: Option<Analysis>,
    ) -> Self {
        let best = after.observer().direction;
        Self {
            player: player.name().to_owned(),
            grid,
            best: best.expect("a Player that did not forfeit has moved"),
            analysis,
        }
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
}

/// What `suggest --json` prints, and the browser is sent. A value that is unknown or infinite is
/// written as `null`.
impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let describe = |direction: Direction| MoveJson {
            direction: direction.as_str(),
            points: self.grid.slide(direction).points(),
            value: self.value(direction),
            risk: self.risk(direction),
        };
        let json = AdviceJson {
            grid: self.grid.to_string(),
            player: &self.player,
            best: self.best.as_str(),
            depth: self.depth(),
            moves: self.ranking().into_iter().map(describe).collect(),
        };
        json.serialize(serializer)
    }
}

#[derive(Serialize)]
struct AdviceJson<'a> {
    grid: String,
    player: &'a str,
    best: &'static str,
    depth: Option<u8>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    direction: &'static str,
    points: u64,
    value: Option<f64>,
    risk: Option<f64>,
}
