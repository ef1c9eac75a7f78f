//! `replay`: a stored game in the terminal.

use arena2048_tournament::results::Review;
use clap::Args;

use super::stored_game::StoredGame;
use super::{Exit, Failure, view_args};
use crate::terminal::{Console, Pace, Reel, counted};

/// Step through a stored game
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 replay results/arena-001 --player greedy --game 17
  arena2048 replay --forfeit --end

Without a terminal, the grids are printed as plain text.")]
pub(super) struct Replay {
    #[command(flatten)]
    game: StoredGame,

    /// Go to the position after this move
    #[arg(long = "move", value_name = "N")]
    at: Option<usize>,

    /// Go to the end, where the reason for a forfeit is shown
    #[arg(long, conflicts_with = "at")]
    end: bool,

    /// Moves a second while it plays; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 10)]
    speed: u32,
}

impl Replay {
    pub fn execute(self, console: &mut Console) -> Result<Exit, Failure> {
        let (folder, replay) = self.game.find()?;
        let review = Review::load(&folder, &replay).unwrap_or_else(|error| {
            Console::warn(error);
            None
        });
        let reel = Reel::new(&replay, review);
        let at = self.at.or(self.end.then(|| reel.last()));
        if let Some(at) = at.filter(|&at| at > reel.last()) {
            let moves = counted(reel.last() as u64, "move");
            let message = format!("there is no move {at}: the game has {moves}");
            return Err(Failure::bad_input(message));
        }
        match console.terminal() {
            Some(terminal) => {
                let shown = reel.show(terminal, at.unwrap_or(0), Pace::new(self.speed, false));
                view_args::leave(shown, console)
            }
            None => {
                reel.print(at, console).map_err(Failure::output)?;
                Ok(Exit::Done)
            }
        }
    }
}
