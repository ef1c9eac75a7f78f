//! `play`: a game in the terminal, to play or to watch.

use std::io;

use arena2048_game::agent::Role;
use arena2048_game::random::Deal;
use arena2048_tournament::config::Config;
use arena2048_tournament::kinds::Registry;
use clap::{Args, ValueEnum, value_parser};

use super::config_args::{ConfigArgs, with_flags};
use super::contestants::{self, without_time_limits};
use super::{Exit, Failure, full_screen, interrupt};
use crate::live::{DEFAULT_ADVISER, LiveSetup, Transcript};
use crate::terminal::{self, Console, MoveKeys, Participants, Playback};

/// Play in the terminal, or watch a Player
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 play --size 5 --computer adversarial
  arena2048 play --player expectimax:depth=3 --seed 1 --game 17
  arena2048 play --keys wasd

Without a terminal, moves are read one per line, and grids are printed as plain text.")]
pub(super) struct Play {
    /// Watch this Player: an entrant's name, or a kind with options
    #[arg(long, value_name = "PLAYER")]
    player: Option<String>,

    /// The Computer that places the tiles: an entrant's name, or a kind with options [default: the config's first]
    #[arg(long, value_name = "COMPUTER")]
    computer: Option<String>,

    /// The Player that gives hints, and plays for you in autoplay
    #[arg(long, value_name = "PLAYER", default_value = DEFAULT_ADVISER, conflicts_with = "player")]
    hint: String,

    /// The board size, like 5, or 3x4 for rows x columns [default: as in the config]
    #[arg(long, value_name = "RxC")]
    size: Option<String>,

    /// The rules: classic, course, double or even [default: as in the config]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,

    /// The seed of the deal, or `random` [default: the config's with --player or --game, otherwise random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,

    /// The number of the game within that seed [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,

    /// Moves per second while a Player plays; 0 means no limit
    #[arg(long, value_name = "N", default_value_t = 10)]
    speed: u32,

    /// Wait for a key before the Player's first move
    #[arg(long, requires = "player")]
    paused: bool,

    /// Without a terminal, read these letters as moves, instead of u, d, l and r
    #[arg(long, value_enum, ignore_case = true)]
    keys: Option<Keys>,

    /// Turn off all time limits, so that a debugger can pause an agent
    #[arg(long)]
    no_clock: bool,

    #[command(flatten)]
    config: ConfigArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Keys {
    Wasd,
}

impl Play {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let setup = LiveSetup::new(self.load_config()?, registry)?;
        let prepare = |role, argument| {
            let contestant = contestants::prepare(&setup, role, argument)?;
            Ok::<_, Failure>(if self.no_clock {
                without_time_limits(contestant)
            } else {
                contestant
            })
        };
        let participants = Participants {
            computer: prepare(Role::Computer, self.computer.as_deref())?,
            player: prepare(
                Role::Player,
                Some(self.player.as_ref().unwrap_or(&self.hint)),
            )?,
            is_watched: self.player.is_some(),
            transcript: Transcript::default(),
        };
        let deal = Deal::new(setup.seed, self.game.unwrap_or(1));

        if let Some(terminal) = console.terminal() {
            interrupt::leave_to_screen()?;
            let playback = Playback::new(self.speed, participants.is_watched && !self.paused);
            return full_screen::finish(
                terminal::play(terminal, participants, deal, playback),
                console,
            );
        }
        let keys = match self.keys {
            Some(Keys::Wasd) => MoveKeys::WASD,
            None => MoveKeys::INITIALS,
        };
        let by_lines =
            || terminal::play_by_lines(participants, deal, keys, io::stdin().lock(), console);
        match interrupt::exits_during(&setup.children, by_lines)? {
            Ok(0) => Ok(Exit::Done),
            Ok(_) => Ok(Exit::BadInput),
            Err(error) => Err(Failure::failed(format_args!(
                "cannot read a move or print a grid: {error}"
            ))),
        }
    }

    fn load_config(&self) -> Result<Config, Failure> {
        // Someone who plays for fun wants a new deal each time.
        let is_casual = self.player.is_none() && self.game.is_none() && !self.config.sets("seed");
        let seed = self.seed.as_deref().or(is_casual.then_some("random"));

        let flags = [
            ("--seed", "seed", seed),
            ("--size", "rules.size", self.size.as_deref()),
            ("--preset", "rules.preset", self.preset.as_deref()),
        ];
        with_flags(self.config.load()?, &flags)
    }
}
