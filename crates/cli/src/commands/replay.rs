//! `replay`: a stored game in the terminal.

use arena2048_tournament::results::Review;
use clap::Args;

use super::stored_game::StoredGame;
use super::{Exit, Failure, full_screen};
use crate::terminal::{Console, Playback, ReplayViewer, counted};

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

    /// Moves per second during playback; 0 means no limit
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
        let viewer = ReplayViewer::new(&replay, review);
        let at = self.at.or(self.end.then(|| viewer.last()));
        if let Some(at) = at.filter(|&at| at > viewer.last()) {
            let moves = counted(viewer.last() as u64, "move");
            let message = format!("there is no move {at}: the game has {moves}");
            return Err(Failure::bad_input(message));
        }
        match console.terminal() {
            Some(terminal) => {
                let shown =
                    viewer.show(terminal, at.unwrap_or(0), Playback::new(self.speed, false));
                full_screen::finish(shown, console)
            }
            None => {
                viewer.print(at, console).map_err(Failure::output)?;
                Ok(Exit::Done)
            }
        }
    }
}
