//! What can go wrong with one step of a live game.

use arena2048_game::agent::Role;
use arena2048_game::referee::{IllegalStep, Outcome, Scoresheet};

use super::contestant::Contestant;
use super::frame::Frame;

/// Why there is no hint, or no move. The game is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StepError {
    #[error("the game is over")]
    Over(Outcome),
    #[error("`{player}` gave no move, {detail}")]
    Fault { player: String, detail: String },
    #[error("turn {turn}: {step}")]
    IllegalTurn { turn: u64, step: IllegalStep },
    #[error("turn {turn}: a tile is missing")]
    MissingTile { turn: u64 },
}

pub(super) fn check_not_over(sheet: &Scoresheet<Frame>) -> Result<(), StepError> {
    sheet.outcome().map(StepError::Over).map_or(Ok(()), Err)
}

pub(super) fn check_no_forfeit(
    sheet: &Scoresheet<Frame>,
    player: &Contestant,
) -> Result<(), StepError> {
    match sheet.outcome() {
        Some(Outcome::Forfeit(Role::Player, _)) => Err(StepError::Fault {
            player: player.name().to_owned(),
            detail: sheet.detail().to_owned(),
        }),
        _ => Ok(()),
    }
}
