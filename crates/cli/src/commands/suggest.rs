//! `suggest`: a Player's opinion of one grid.

use std::io::{self, Read};

use arena2048_game::agent::Role;
use arena2048_game::random::Deal;
use arena2048_game::rules::Grid;
use arena2048_tournament::kinds::Registry;
use clap::Args;
use serde::Serialize;

use super::config_args::ConfigArgs;
use super::contestants::{self, without_time_limits};
use super::{Exit, Failure, interrupt};
use crate::live::{Advice, DEFAULT_ADVISER, LiveSetup, StepError, Transcript, ending};
use crate::terminal::{self, Console};

const MAX_INPUT_BYTES: u64 = 64 << 10;

/// Rate the moves of a grid, and name the best
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 suggest '2 2 . . / . 4 . . / . . . . / . . . 8'
  arena2048 suggest '[[2,0],[2,4]]' --player minimax:depth=5 --json")]
pub(super) struct Suggest {
    /// The rows from the top, in quotes; or - to read them from standard input
    #[arg(allow_hyphen_values = true)]
    grid: String,

    /// The rest of a grid that was not put in quotes
    #[arg(hide = true)]
    rest: Vec<String>,

    /// The Player to ask: an entrant's name, or a kind with options
    #[arg(long, value_name = "PLAYER", default_value = DEFAULT_ADVISER)]
    player: String,

    /// Turn off all time limits, so that a deep search is not cut short
    #[arg(long)]
    no_clock: bool,

    /// Print the moves as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    config: ConfigArgs,
}

/// The keys of an [`Advice`], for a grid that has no move. `()` is written as `null`.
#[derive(Serialize)]
struct GameOverJson<'a> {
    grid: String,
    player: &'a str,
    best: (),
    depth: (),
    moves: [(); 0],
}

impl Suggest {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let grid = self.read_grid()?;
        let config = self.config.load()?;
        let config = config.set_from("GRID", &format!("rules.size={}", grid.size()))?;
        let config = config.set_from("GRID", &format!("rules.start=\"{grid}\""))?;
        let setup = LiveSetup::new(config, registry)?;
        let mut player = contestants::prepare(&setup, Role::Player, Some(&self.player))?;
        if self.no_clock {
            player = without_time_limits(player);
        }

        let (deal, transcript) = (Deal::new(setup.seed, 1), Transcript::default());
        let advice = interrupt::exits_during(&setup.children, || {
            Advice::on_start(&player, deal, &transcript)
        })?;
        terminal::print_agent_output(&transcript);
        let (json, words) = match advice {
            Ok(advice) => (terminal::json(&advice), terminal::suggestion(&advice)),
            Err(StepError::Over(outcome)) => {
                let json = GameOverJson {
                    grid: grid.to_string(),
                    player: player.name(),
                    best: (),
                    depth: (),
                    moves: [],
                };
                (
                    terminal::json(&json),
                    format!("Game over! {}\n", ending(outcome, "")),
                )
            }
            Err(error) => return Err(Failure::failed(error)),
        };
        let text = if self.json {
            json
        } else {
            format!("{}\n{words}", terminal::plain_grid(grid))
        };
        console.print(&text).map_err(Failure::output)?;
        Ok(Exit::Done)
    }

    fn read_grid(&self) -> Result<Grid, Failure> {
        let refuse = |reason: &dyn std::fmt::Display| {
            Failure::bad_input(format_args!("cannot read the grid: {reason}"))
        };
        let mut text = [std::slice::from_ref(&self.grid), &self.rest]
            .concat()
            .join(" ");
        if text == "-" {
            let mut bytes = Vec::new();
            let read = io::stdin()
                .take(MAX_INPUT_BYTES + 1)
                .read_to_end(&mut bytes);
            if read.map_err(|error| refuse(&error))? as u64 > MAX_INPUT_BYTES {
                return Err(refuse(&"it is over the limit of 64 KiB"));
            }
            let decoded = arena2048_tournament::text::from_bytes(&bytes);
            text = decoded.map_err(|error| refuse(&error))?.text;
        }
        if text.trim().is_empty() {
            return Err(refuse(&"it is empty"));
        }
        match Grid::from_typed(&text).map_err(|error| refuse(&error))? {
            grid if grid.max_tile().is_none() => Err(refuse(&"it has no tile")),
            grid => Ok(grid),
        }
    }
}
