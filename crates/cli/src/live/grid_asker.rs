//! Asking one Player for its move on many grids that have nothing to do with each other.

use arena2048_game::agent::Role;
use arena2048_game::random::Deal;
use arena2048_game::referee::Scoresheet;
use arena2048_game::rules::{Direction, Grid};

use super::contestant::Contestant;
use super::frame::Frame;
use super::seat::LiveSeat;
use super::step_error::{StepError, check_moved};
use super::transcript::Transcript;

/// The Player takes all the grids for one game, so that a bot starts only once, or after a fault.
pub(crate) struct GridAsker<'a> {
    player: &'a Contestant,
    seat: Option<LiveSeat>,
    turn: u64,
}

impl<'a> GridAsker<'a> {
    pub fn new(player: &'a Contestant) -> Self {
        Self {
            player,
            seat: None,
            turn: 0,
        }
    }

    /// `grid` must have a legal move.
    pub fn move_on(&mut self, grid: Grid) -> Result<Direction, StepError> {
        self.turn = if self.seat.is_some() {
            self.turn + 1
        } else {
            1
        };
        let (rules, deal) = (self.player.rules(), Deal::new(1, 1));
        let mut sheet =
            Scoresheet::made_up(rules, deal, grid, Role::Player, self.turn, Frame::of(grid));
        let start = || LiveSeat::start(self.player, &mut sheet, &Transcript::default());
        let mut seat = self.seat.take().unwrap_or_else(start);
        if sheet.error().is_none() {
            seat.run(&mut sheet, |game, seat| game.ask(Role::Player, seat));
        }
        self.seat = Some(check_moved(&mut sheet, self.player, seat)?);
        Ok(sheet
            .observer()
            .direction
            .expect("a Player that did not forfeit has moved"))
    }
}
