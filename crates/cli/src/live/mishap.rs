//! What can go wrong with one step of a live game.

use arena2048_game::agent::Role;
use arena2048_game::referee::{Bout, Outcome, Phase, Seat};

use super::Contestant;

/// Why there is no hint, or no move. The game is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Mishap {
    #[error("the game is over")]
    Over(Outcome),
    #[error("`{player}` gave no move, {detail}")]
    Fault { player: String, detail: String },
    #[error("turn {turn}: {reason}")]
    BadTurn { turn: u64, reason: String },
}

impl Mishap {
    pub(super) fn unless_playing(bout: &Bout) -> Result<(), Self> {
        match bout.phase() {
            Phase::Over(outcome) => Err(Self::Over(outcome)),
            _ => Ok(()),
        }
    }

    /// If `player` has forfeited `bout`, tells its seat so.
    pub(super) fn unless_honest(
        bout: &Bout,
        player: &Contestant,
        seat: &mut dyn Seat,
    ) -> Result<(), Self> {
        let Phase::Over(outcome @ Outcome::Forfeit(Role::Player, _)) = bout.phase() else {
            return Ok(());
        };
        seat.end(bout.game().score(), outcome);
        let (player, detail) = (player.name().to_owned(), bout.detail().to_owned());
        Err(Self::Fault { player, detail })
    }
}
