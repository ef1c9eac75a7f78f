//! `arena2048._native`: what the Python package needs of the other crates.
//!
//! Only the package calls it, after checking the types and shapes of what users give.
//! `arena2048/_native.pyi` has the signatures.

mod arrays;
mod bot_grid;
mod environments;
mod episode;
mod leaf_batches;
mod player;
mod python_players;
mod report;
mod search;
mod setup;
mod tournament;
mod watcher;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs a command line, and returns its exit code.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> PyResult<u8> {
    let registry = setup::registry(py)?;
    arena2048_game::sys::set_arguments(arguments);
    Ok(py.detach(|| arena2048::cli::exit_code(registry)))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::afterstates,
        bot_grid::{legal_moves, slide},
        environments::Environments,
        main,
        player::{Player, check_player},
        report::{Report, games_csv},
        search::Search,
        tournament::Tournament,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
