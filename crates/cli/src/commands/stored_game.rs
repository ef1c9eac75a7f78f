//! The arguments that pick one game of a run.

use std::path::PathBuf;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::suggestion;
use arena2048_tournament::results::{Pick, ReadError, Replay, Replays};
use clap::{ArgGroup, Args};

use super::Failure;
use super::files::newest_run;

#[derive(Args)]
#[command(group = ArgGroup::new("which").args(["game", "best", "worst", "forfeit"]))]
pub(super) struct StoredGame {
    /// The run's folder [default: the newest run in results/]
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

    /// The game with the highest score (the default)
    #[arg(long)]
    best: bool,

    /// The game with the lowest score
    #[arg(long)]
    worst: bool,

    /// The first game that either side forfeited
    #[arg(long)]
    forfeit: bool,
}

impl StoredGame {
    /// The run's folder, and the game.
    pub fn find(&self) -> Result<(PathBuf, Replay), Failure> {
        let (folder, run) = self.open()?;
        let pick = match self.game {
            Some(game) => Pick::Game(game),
            None if self.worst => Pick::Worst,
            None if self.forfeit => Pick::FirstForfeit,
            None => Pick::Best,
        };
        let (player, computer) = (self.player.as_deref(), self.computer.as_deref());
        let replay = run.find(player, computer, pick).map_err(unreadable)?;
        Ok((folder, replay))
    }

    /// The run's folder, and its games.
    pub fn open(&self) -> Result<(PathBuf, Replays), Failure> {
        let folder = self.dir.clone().map_or_else(newest_run, Ok)?;
        let run = Replays::open(&folder).map_err(unreadable)?;
        Ok((folder, run))
    }

    /// The Player, who must be named if `run` has several, and the Computer, by default the first.
    pub fn pairing<'a>(&'a self, run: &'a Replays) -> Result<ByRole<&'a str>, Failure> {
        let players = Vec::from_iter(run.names(Role::Player));
        let only = players.first().copied().filter(|_| players.len() == 1);
        let computer = self
            .computer
            .as_deref()
            .or(run.names(Role::Computer).next());
        match self.player.as_deref().or(only).zip(computer) {
            Some((player, computer)) => Ok(ByRole { player, computer }),
            None => Err(Failure::bad_input(format_args!(
                "this run has several Players, so name one with --player; {}",
                suggestion("", &players)
            ))),
        }
    }
}

pub(super) fn unreadable(error: ReadError) -> Failure {
    match error {
        ReadError::RunFile(error) => error.into(),
        error => Failure::bad_input(error),
    }
}
