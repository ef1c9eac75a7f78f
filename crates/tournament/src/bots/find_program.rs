//! Finding the program and the script that a command names, before anything is started.

use std::path::{Path, PathBuf};

use arena2048_game::sys;

use super::files;

/// An argument with one of these extensions, right after the program, is the bot itself.
const SCRIPTS: &str = "cjs jar jl js lua mjs php pl py r rb sh ts";

#[derive(Debug, thiserror::Error)]
pub(super) enum ProgramError {
    #[error("{0}")]
    Unsupported(&'static str),
    #[error("`{0}` is not on PATH")]
    NotOnPath(String),
    #[error("`{0}` is not on PATH; write \"./{0}\"")]
    NeedsSlash(String),
    #[error("`{0}` is not on PATH; give each argument its own quotes")]
    HoldsArguments(String),
    #[error("`{0}` is not a program; put its interpreter before it")]
    NeedsInterpreter(String),
    #[error("{} is not executable; see `chmod +x`", .0.display())]
    NotExecutable(PathBuf),
    #[error("there is no program {}", .0.display())]
    NoProgram(PathBuf),
    #[error("there is no file {}", .0.display())]
    NoScript(PathBuf),
}

/// A name with a slash is relative to `dir`, and any other is looked for on PATH.
pub(super) fn find_program(name: &str, dir: &Path) -> Result<PathBuf, ProgramError> {
    sys::can_run_programs().map_err(ProgramError::Unsupported)?;
    let local = std::path::absolute(dir.join(name)).unwrap_or_default();
    if !name.contains(std::path::is_separator) {
        sys::find_on_path(name).ok_or_else(|| why_not_on_path(name.to_owned(), &local))
    } else if sys::is_executable(&local) {
        Ok(local)
    } else if local.is_file() {
        Err(ProgramError::NotExecutable(local))
    } else {
        Err(ProgramError::NoProgram(local))
    }
}

fn why_not_on_path(name: String, local: &Path) -> ProgramError {
    if sys::is_executable(local) {
        ProgramError::NeedsSlash(name)
    } else if local.is_file() {
        ProgramError::NeedsInterpreter(name)
    } else if name.contains(' ') {
        ProgramError::HoldsArguments(name)
    } else {
        ProgramError::NotOnPath(name)
    }
}

/// Checks that the script exists, if `arguments` start with one.
pub(super) fn find_script(arguments: &[String], dir: &Path) -> Result<(), ProgramError> {
    let is_usual_flag = |argument: &&String| ["-u", "-B", "-jar"].contains(&argument.as_str());
    let first = arguments.iter().find(|argument| !is_usual_flag(argument));
    let script = first.filter(|first| !first.starts_with('-'));
    match script.map(|script| dir.join(script)) {
        Some(script) if files::has_extension(&script, SCRIPTS) && !script.exists() => {
            Err(ProgramError::NoScript(script))
        }
        _ => Ok(()),
    }
}
