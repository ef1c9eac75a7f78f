//! `completions`: a script that lets a shell complete the commands and flags.

use std::path::PathBuf;

use clap::Args;
use clap_complete::Shell;

use super::{Exit, Failure};
use crate::terminal::Console;

/// Print a script that lets a shell complete these commands and flags
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 completions bash > ~/.local/share/bash-completion/completions/arena2048
  arena2048 completions fish > ~/.config/fish/completions/arena2048.fish
  arena2048 completions zsh > _arena2048

For zsh, put that file in a folder that $fpath lists.")]
pub(super) struct Completions {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn execute(
        self,
        mut command: clap::Command,
        console: &mut Console,
    ) -> Result<Exit, Failure> {
        // A program built on the library may have another name.
        let program = PathBuf::from(arena2048_game::sys::arguments().next().unwrap_or_default());
        let name = program.file_stem().and_then(|name| name.to_str());
        let name = name.unwrap_or(command.get_name()).to_owned();

        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        let script = String::from_utf8_lossy(&script);
        console.print(&script).map_err(Failure::output)?;
        Ok(Exit::Done)
    }
}
