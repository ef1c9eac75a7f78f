//! `save`: keep a Player as it is now, as a version.

use arena2048_game::agent::Role;
use arena2048_game::random::Deal;
use arena2048_game::sys::{shell_program, shell_values};
use arena2048_tournament::config::{Config, Saved, VersionError};
use arena2048_tournament::kinds::Registry;
use clap::Args;

use super::config_args::{ConfigArgs, PLAYER_HELP, check_single};
use super::{Exit, Failure, contestants, interrupt};
use crate::live::{Advice, LiveSetup, StepError, Transcript};
use crate::terminal::Console;

/// Keep a Player's code and options as a version, which then plays as NAME@VERSION
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 save mine v1
  arena2048 save mine:params.room=12 roomy

Versions are kept in versions/, beside the tournament file. `arena2048 list` shows them.")]
pub(super) struct Save {
    #[arg(help = PLAYER_HELP)]
    player: String,

    /// Its label: letters, digits, dots, - and _
    #[arg(value_name = "VERSION")]
    label: String,

    #[command(flatten)]
    setup: ConfigArgs,
}

impl Save {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let config = self.setup.load()?;
        let name = config.name_of_bot(registry, &self.player)?;
        let picked = config
            .clone()
            .pick(registry, Role::Player, &[&self.player])?;
        let plan = picked.check(registry)?;
        check_single(&plan, Role::Player)?;

        let saved = config.versions().save(&plan, &name, &self.label);
        let text = match saved.map_err(failure)? {
            Saved::Before(version) => {
                format!(
                    "{} is saved already, with the same code and options.\n",
                    version.title()
                )
            }
            Saved::New(version) => {
                let (title, folder) = (version.title(), version.folder.display());
                try_one_move(config, registry, &title)?;
                let both = shell_values(&[&self.player, &title]);
                format!(
                    "Saved {title} in {folder}. After an edit, see what it has changed:\n\n  {} compare {both}\n",
                    shell_program()
                )
            }
        };
        console.print(&text).map_err(Failure::output)?;
        Ok(Exit::Done)
    }
}

fn failure(error: VersionError) -> Failure {
    match error {
        VersionError::Write(..) => Failure::failed(error),
        _ => Failure::bad_input(error),
    }
}

/// A file that was missed shows now, while it can still be saved.
fn try_one_move(config: Config, registry: &Registry, title: &str) -> Result<(), Failure> {
    let setup = LiveSetup::new(config, registry)?;
    let version = contestants::prepare(&setup, Role::Player, Some(title))?;
    let ask = || Advice::on_start(&version, Deal::new(1, 1), &Transcript::default());
    if let Err(error @ StepError::Fault { .. }) = interrupt::exits_during(&setup.children, ask)? {
        Console::warn(format_args!(
            "the saved copy does not play: {error}\nIf it lacks a file, list the bot's files in \
             its `files` option, delete the copy, and save it again."
        ));
    }
    Ok(())
}
