//! The commands. A program with kinds of its own gets them all from [`run()`].

use std::process::ExitCode;

use arena2048_cli::Package;

use crate::Registry;

/// Reads the process's arguments and carries out the command, with the kinds in `registry`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     arena2048::cli::run(arena2048::Registry::builtin())
/// }
/// ```
///
/// It takes over the process: Ctrl-C stops the run in good order, and whatever else is printed to
/// standard output goes to standard error, so that results stay clean.
pub fn run(registry: Registry) -> ExitCode {
    exit_code(registry.0).into()
}

/// [`run()`], for the Python package.
#[doc(hidden)]
pub fn exit_code(registry: arena2048_tournament::kinds::Registry) -> u8 {
    let package = Package {
        folder: env!("CARGO_MANIFEST_DIR"),
        python_bot: include_str!("../bots/bot.py"),
        python_helper: include_str!("../bots/arena2048.py"),
    };
    arena2048_cli::run(registry, package)
}
