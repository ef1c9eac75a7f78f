//! The name of the file that records a run, and the version of its format.

use std::path::PathBuf;

use arena2048_game::options::{Options, Problem};

use super::table;

/// The file in a run's folder that records its plan, and is itself a config.
pub const RUN_FILE: &str = "run.toml";

/// The version of a run's folder: its files, their columns, and the deals of a seed.
pub(super) const FORMAT: i64 = 2;

/// The run whose record a plan was read from.
#[derive(Clone, Debug)]
pub(crate) struct RepeatedRun {
    pub folder: PathBuf,
    /// Whether the user has changed some entrant on purpose, as with `--set`.
    pub has_other_options: bool,
}

/// Refuses a `[run]` table whose `format` this program cannot read. Its other keys describe the
/// recorded run, and have no effect on a new one.
pub(super) fn check(run: &Options) -> Result<(), Problem> {
    let Some(format) = run.given("format") else {
        return Ok(());
    };
    match format.value.as_integer() {
        Some(1..=FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => {
            let message =
                format!("this run is in format {newer}, newer than this program's {FORMAT}");
            Err(Problem::new(&format.place, message).help("upgrade arena2048"))
        }
        _ => Err(table::mismatch("format", "a version from 1 up", format)),
    }
}
