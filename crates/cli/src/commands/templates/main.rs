//! Every command of arena2048, with one more kind of Player.

mod player;

use std::process::ExitCode;

use arena2048::Registry;

fn main() -> ExitCode {
    // With its source, `run --resume` can tell whether the Player has changed. If it gains modules,
    // add a `.source(...)` for each before this one, or else every new build counts as a change.
    let kind = player::kind().source(include_str!("player.rs"));
    arena2048::cli::run(Registry::builtin().with("{name}", kind))
}
