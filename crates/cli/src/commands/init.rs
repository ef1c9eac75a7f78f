//! `init`: write a tournament file to start from.

use std::path::PathBuf;

use arena2048_game::sys::{shell_path, shell_program};
use clap::Args;

use super::config_args::DEFAULT_CONFIG;
use super::{Exit, Failure, files};
use crate::terminal::Console;

/// A copy of the shipped `arena.toml`. Embedding that file would rebuild the program at each edit.
const TEMPLATE: &str = include_str!("init.toml");

/// Write a commented tournament file to start from
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 init
  arena2048 init class.toml")]
pub(super) struct Init {
    /// The file to write, or a folder to write arena.toml in
    #[arg(default_value = DEFAULT_CONFIG)]
    file: PathBuf,
}

impl Init {
    pub fn execute(mut self, console: &mut Console) -> Result<Exit, Failure> {
        if self.file.is_dir() {
            self.file.push(DEFAULT_CONFIG);
        }
        let name = self.file.display().to_string();
        files::write_new(&[(self.file.clone(), TEMPLATE.to_owned())])?;

        let argument = if name == DEFAULT_CONFIG {
            String::new()
        } else {
            format!(" {}", shell_path(&self.file))
        };
        let program = shell_program();
        let advice = format!("Wrote {name}. Play it with `{program} run{argument}`.\n");
        console.print(&advice).map_err(Failure::output)?;
        Ok(Exit::Done)
    }
}
