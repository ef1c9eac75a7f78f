//! `merge`: join shards.

use std::path::PathBuf;

use arena2048_game::sys::{shell_path, shell_program};
use arena2048_tournament::report;
use arena2048_tournament::results::{self, Merged, Missing};
use clap::Args;

use super::{Exit, Failure};
use crate::terminal::{Console, counted};

/// A class has hundreds of pairings, and they mostly lack the same games.
const MOST_LISTED: usize = 20;

/// Join the shards of a run into one folder
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 merge results/shard-* --out results/whole")]
pub(super) struct Merge {
    /// The folders to join
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,

    /// The new folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Merge {
    pub fn execute(self, console: &mut Console) -> Result<Exit, Failure> {
        let merged = results::merge(&self.folders, &self.out)?;
        merged.warnings().iter().for_each(Console::warn);
        report::conclude(&self.out).map_err(Failure::failed)?;
        console
            .print(&self.describe(&merged))
            .map_err(Failure::output)?;
        Ok(if merged.missing().is_empty() {
            Exit::Done
        } else {
            Exit::Failed
        })
    }

    fn describe(&self, merged: &Merged) -> String {
        let (games, folders) = (
            counted(merged.games(), "game"),
            counted(self.folders.len() as u64, "folder"),
        );
        let mut lines = vec![format!(
            "Merged {games} from {folders} in {}",
            self.out.display()
        )];
        if merged.repeats() > 0 {
            lines.push(format!(
                "Left out {}, given before",
                counted(merged.repeats(), "game")
            ));
        }
        let missing = merged.missing();
        if !missing.is_empty() {
            lines.push(format!(
                "Missing: {}",
                counted(missing.iter().map(Missing::games).sum(), "game")
            ));
            let shards: Vec<_> = merged
                .absent_shards()
                .iter()
                .map(ToString::to_string)
                .collect();
            lines.extend(
                (!shards.is_empty()).then(|| format!("  shards not given: {}", shards.join(", "))),
            );
            lines.extend(
                missing
                    .iter()
                    .take(MOST_LISTED)
                    .map(|pairing| format!("  {pairing}")),
            );
            let (program, out) = (shell_program(), shell_path(&self.out));
            if let more @ 1.. = missing.len().saturating_sub(MOST_LISTED) {
                lines.push(format!(
                    "  and {}; `{program} verify {out}` lists them all",
                    counted(more as u64, "more pairing")
                ));
            }
            lines.push(format!("To play them here: {program} run {out} --resume"));
        }
        lines.join("\n") + "\n"
    }
}
