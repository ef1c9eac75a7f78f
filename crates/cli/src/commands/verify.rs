//! `verify`: check a run against its replays.

use std::path::PathBuf;

use arena2048_tournament::results::{self, Missing};
use clap::Args;

use super::files::newest_run;
use super::{Exit, Failure};
use crate::terminal::{Console, counted, grouped};

/// Play back every replay of a run, and compare it with its row in games.csv
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 verify
  arena2048 verify results/arena-001")]
pub(super) struct Verify {
    /// The run's folder [default: the newest run in results/]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Verify {
    pub fn execute(self, console: &mut Console) -> Result<Exit, Failure> {
        let folder = self.folder.map_or_else(newest_run, Ok)?;
        let mut printed = Ok(());
        let mut print = |line: &str| {
            if printed.is_ok() {
                printed = console.print(&format!("{line}\n"));
            }
        };
        let verified = results::verify(&folder, &mut print)?;
        for pairing in verified.missing() {
            print(&format!("missing: {pairing}"));
        }

        let missing: u64 = verified.missing().iter().map(Missing::games).sum();
        let mut verdict = vec![format!("{} verified", counted(verified.matched(), "game"))];
        let others = [
            (
                verified.unreplayed(),
                format!(
                    "{} not checked, as the run kept no replay",
                    grouped(verified.unreplayed())
                ),
            ),
            (missing, format!("{} missing", grouped(missing))),
            (verified.problems(), counted(verified.problems(), "problem")),
        ];
        verdict.extend(
            others
                .into_iter()
                .filter(|(count, _)| *count > 0)
                .map(|(_, text)| text),
        );
        print(&verdict.join("; "));
        printed.map_err(Failure::output)?;
        Ok(if verified.problems() + missing == 0 {
            Exit::Done
        } else {
            Exit::Failed
        })
    }
}
