//! From keyword arguments to a config, and from our errors to Python's.

use std::fmt::Display;
use std::path::PathBuf;

use arena2048_tournament::config::Config;
use arena2048_tournament::kinds::{Host, Registry};
use arena2048_tournament::results::FolderError;
use arena2048_tournament::runner::RunError;
use pyo3::exceptions::{PyFileExistsError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// Overrides of a config: the name of each argument, and `KEY=VALUE` as `--set` takes it.
pub type Settings = Vec<(String, String)>;

/// The shipped kinds. One that needs a process gets this Python, with our command as its script.
pub fn registry(py: Python) -> PyResult<Registry> {
    let python: Option<PathBuf> = py.import("sys")?.getattr("executable")?.extract()?;
    let own: PathBuf = py
        .import("arena2048._native")?
        .getattr("__file__")?
        .extract()?;
    let mut registry = Registry::from(arena2048::Registry::builtin());
    registry.host =
        python.and_then(|python| Host::new(python, Some(own.with_file_name("__main__.py"))));
    Ok(registry)
}

/// The file, or else a config with no time limit, with `settings` applied.
pub fn config(file: Option<PathBuf>, settings: &Settings) -> PyResult<Config> {
    let mut config = match file {
        Some(file) => Config::load(file),
        None => Config::parse("time.turn_ms = 0\nplayers = [{ kind = 'random' }]"),
    };
    for (argument, assignment) in settings {
        config = config.and_then(|config| config.set_from(argument, assignment));
    }
    config.map_err(value_error)
}

pub fn value_error(error: impl Display) -> PyErr {
    let text = error.to_string();
    PyValueError::new_err(text.strip_prefix("error: ").unwrap_or(&text).to_owned())
}

pub fn run_error(error: RunError) -> PyErr {
    match error {
        RunError::Folder(FolderError::Taken(_)) => {
            PyFileExistsError::new_err(format!("{error}, or add resume=True to continue that run"))
        }
        RunError::Folder(FolderError::Unusable(_)) | RunError::Write(_) | RunError::Report(_) => {
            PyOSError::new_err(error.to_string())
        }
        RunError::Folder(FolderError::OtherPlan(text)) => {
            // Its last line is a way on for the command line.
            let (changes, _) = text.rsplit_once("\nTo ").unwrap_or((&text, ""));
            value_error(format_args!(
                "{changes}\nGive the arguments that it had, or another `out`"
            ))
        }
        RunError::Folder(_) | RunError::Prepare { .. } => value_error(error),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
