//! What can go wrong with one step of a live game.

use arena2048_game::referee::{IllegalStep, Outcome, Scoresheet};

use super::contestant::Contestant;
use super::frame::Frame;
use super::seat::LiveSeat;

/// Why there is no hint, or no move. The game is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StepError {
    #[error("the game is over")]
    Over(Outcome),
    #[error("`{player}` gave no move, {detail}")]
    Fault { player: String, detail: String },
    #[error("the game cannot go on: {0}")]
    Abandoned(String),
    #[error("turn {turn}: {step}")]
    IllegalTurn { turn: u64, step: IllegalStep },
    #[error("turn {turn}: a tile is missing")]
    MissingTile { turn: u64 },
}

pub(super) fn check_not_over(sheet: &Scoresheet<Frame>) -> Result<(), StepError> {
    if sheet.abandoned().is_some() {
        return Err(StepError::Abandoned(sheet.detail().to_owned()));
    }
    sheet.outcome().map(StepError::Over).map_or(Ok(()), Err)
}

/// Ends `seat` if the game has stopped for its sake, and returns it otherwise.
pub(super) fn check_moved(
    sheet: &mut Scoresheet<Frame>,
    player: &Contestant,
    seat: LiveSeat,
) -> Result<LiveSeat, StepError> {
    if sheet.error().is_none() {
        return Ok(seat);
    }
    seat.end_if_over(sheet);
    Err(StepError::Fault {
        player: player.name().to_owned(),
        detail: sheet.detail().to_owned(),
    })
}
