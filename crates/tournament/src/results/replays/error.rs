//! Why a stored game cannot be played back, although its checksum is right.

use arena2048_game::referee::{IllegalStep, Outcome};
use arena2048_game::rules::Tile;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlaybackError {
    #[error("its body is malformed")]
    MalformedBody,
    #[error("turn {turn}: {cause}")]
    Step { turn: u64, cause: BadStep },
    #[error("there are bytes after the last step")]
    TrailingBytes,
    #[error("its outcome is {stored}, and its steps end in {played}")]
    WrongOutcome { stored: Outcome, played: Outcome },
    #[error("its outcome is {0}, and its steps stop before the end")]
    Unfinished(Outcome),
    #[error("its score is {stored}, and its steps make {played}")]
    WrongScore { stored: u64, played: u64 },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadStep {
    #[error("the game is over, and there are more steps")]
    AfterTheEnd,
    #[error("the steps are cut short")]
    CutShort,
    #[error("the time is out of range")]
    TimeOutOfRange,
    #[error(transparent)]
    Illegal(#[from] IllegalStep),
    #[error("the new tile is a {stored}, and the seed deals a {dealt}")]
    WrongTile { stored: Tile, dealt: Tile },
}
