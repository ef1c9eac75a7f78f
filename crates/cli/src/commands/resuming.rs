//! The flags that resume a run or play a shard of it, and the command line that resumes one.

use std::iter;
use std::path::Path;

use arena2048_game::sys::{arguments, shell_flag, shell_word};
use arena2048_tournament::config::Shard;
use arena2048_tournament::runner::Tournament;
use clap::Args;

#[derive(Args)]
pub(super) struct Resuming {
    /// Play only the games missing from the newest run of this name, or from --out; if there is no
    /// such run, start it
    #[arg(long)]
    pub resume: bool,

    /// Set an entrant's games aside and play them again; may be repeated
    #[arg(long, value_name = "NAME", requires = "resume")]
    redo: Vec<String>,

    /// Set aside every game that ended in a forfeit and play it again, after trouble that was not
    /// the entrants' own, such as a remote model that was down
    #[arg(long, requires = "resume")]
    redo_forfeits: bool,

    /// Set aside the games of an entrant that has left the config; may be repeated
    #[arg(long, value_name = "NAME", requires = "resume")]
    drop: Vec<String>,

    /// Split every pairing into N shards and play shard K, counting from 1; `merge` joins them
    #[arg(long, value_name = "K/N", requires = "out")]
    shard: Option<Shard>,
}

impl Resuming {
    pub fn apply(&self, mut tournament: Tournament) -> Tournament {
        if self.resume {
            tournament = tournament.resume();
        }
        if self.redo_forfeits {
            tournament = tournament.redo_forfeits();
        }
        tournament = self.redo.iter().fold(tournament, Tournament::redo);
        tournament = self.drop.iter().fold(tournament, Tournament::drop_entrant);
        self.shard.into_iter().fold(tournament, Tournament::shard)
    }
}

/// This process's command line, changed to resume in `folder`. It leaves out `--redo` and its like,
/// which would set the new games aside too.
pub(super) fn resume_command(folder: &Path) -> String {
    let mut given = arguments().map(|word| word.to_string_lossy().into_owned());
    let (mut words, mut last) = (Vec::new(), Vec::new());
    while let Some(word) = given.next() {
        match word.split_once('=').map_or(&*word, |(flag, _)| flag) {
            "--redo" | "--drop" | "--out" if !word.contains('=') => _ = given.next(),
            "--redo" | "--drop" | "--out" | "--resume" | "--redo-forfeits" => {}
            "--" => last.extend(
                iter::once(word)
                    .chain(&mut given)
                    .map(|word| shell_word(&word)),
            ),
            _ => words.push(shell_word(&word)),
        }
    }
    words.push("--resume".to_owned());
    words.push(shell_flag("--out", &folder.to_string_lossy()));
    [words, last].concat().join(" ")
}
