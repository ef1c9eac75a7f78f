//! `save`: keep a Player as it is now, as a version.

use std::fs;

use arena2048_game::agent::Role;
use arena2048_game::random::Deal;
use arena2048_game::sys::{shell_program, shell_values};
use arena2048_tournament::config::{Config, Saved, VersionError};
use arena2048_tournament::kinds::Registry;
use clap::Args;

use super::config_args::{ConfigArgs, PLAYER_HELP};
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
        plan.check_at_most(1, Role::Player)?;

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
                if let Err(failure) = self.try_copy(config, registry, &title) {
                    fs::remove_dir_all(&version.folder).map_err(Failure::failed)?;
                    return Err(failure);
                }
                for file in version.outside_files() {
                    Console::warn(format_args!(
                        "the code names {} by its whole path, so {title} changes whenever that \
                         file does; give a relative path to have it kept",
                        file.display()
                    ));
                }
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

    /// A file that was missed shows now, while it can still be saved.
    fn try_copy(&self, config: Config, registry: &Registry, title: &str) -> Result<(), Failure> {
        let setup = LiveSetup::new(config, registry)?;
        let Some(fault) = fault_in_first_move(&setup, title)? else {
            return Ok(());
        };
        if let Some(fault) = fault_in_first_move(&setup, &self.player)? {
            Console::warn(format_args!("this is saved, but does not play: {fault}"));
            return Ok(());
        }
        Err(Failure::bad_input(format_args!(
            "nothing was saved, since the copy does not play: {fault}\nIt may lack a file. List \
             the bot's files and folders in its `files` option, relative to the config."
        )))
    }
}

fn failure(error: VersionError) -> Failure {
    match error {
        VersionError::Write(..) => Failure::failed(error),
        _ => Failure::bad_input(error),
    }
}

fn fault_in_first_move(setup: &LiveSetup, player: &str) -> Result<Option<StepError>, Failure> {
    let player = contestants::prepare(setup, Role::Player, Some(player))?;
    let ask = || Advice::on_start(&player, Deal::new(1, 1), &Transcript::default());
    let error = interrupt::exits_during(&setup.children, ask)?.err();
    Ok(error.filter(|error| matches!(error, StepError::Fault { .. })))
}
