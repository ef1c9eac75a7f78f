//! The arguments that pick one game of a run.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::Failure;
use crate::report::newest_run;
use crate::results::{Pick, ReadError, Replay, Replays};

#[derive(Args)]
#[command(group = ArgGroup::new("which").args(["game", "best", "worst", "forfeit"]))]
pub(super) struct StoredGame {
    /// The run's folder [default: the newest in results/]
    dir: Option<PathBuf>,

    /// Only games of this Player
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Only games against this Computer
    #[arg(long, value_name = "NAME")]
    computer: Option<String>,

    /// The game with this number
    #[arg(long, value_name = "N")]
    game: Option<u64>,

    /// The game with the highest score, which is the default
    #[arg(long)]
    best: bool,

    /// The game with the lowest score
    #[arg(long)]
    worst: bool,

    /// The first game that either side forfeited
    #[arg(long, visible_alias = "first-forfeit")]
    forfeit: bool,
}

impl StoredGame {
    /// The run's folder, and the game.
    pub fn find(&self) -> Result<(PathBuf, Replay), Failure> {
        let newest = || newest_run(Path::new("results"));
        let none = || Failure::bad_input("there is no run in results/; name a run's folder");
        let folder = self.dir.clone().or_else(newest).ok_or_else(none)?;
        let pick = match self.game {
            Some(game) => Pick::Game(game),
            None if self.worst => Pick::Worst,
            None if self.forfeit => Pick::FirstForfeit,
            None => Pick::Best,
        };
        let (player, computer) = (self.player.as_deref(), self.computer.as_deref());
        let found = Replays::open(&folder).and_then(|run| run.find(player, computer, pick));
        let replay = found.map_err(|error| match error {
            ReadError::RunFile(error) => error.into(),
            error => Failure::bad_input(error),
        })?;
        Ok((folder, replay))
    }
}
