//! Running a bot under bubblewrap, where it has no network and sees only its own files.

mod advice;
mod bubblewrap;
mod mounts;
mod runtime;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use arena2048_game::options::ProcessContext;
use arena2048_game::sys::Launch;
use bubblewrap::Bubblewrap;
use mounts::{Mounts, SCRATCH};
use runtime::Runtime;

use super::python::{NotPython, Python};

/// The variables of ours that a bot gets.
const VARIABLES: [&str; 8] = [
    "PATH",
    "LANG",
    "LC_ALL",
    "LD_LIBRARY_PATH",
    "PYENV_VERSION",
    "PYTHONHOME",
    "PYTHONNOUSERSITE",
    "PYTHONPATH",
];

/// What a bot needs to see, besides the system and its program.
#[derive(Clone, Debug, Default)]
pub(super) struct Visible {
    /// Its own files and folders, which it sees even if another entrant has them too.
    pub own: Vec<PathBuf>,
    pub shared: Vec<PathBuf>,
    /// Its program, if that is known to be a Python.
    pub python: Option<Python>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SandboxError {
    #[error(
        "`sandbox = true` needs the program `bwrap`, which is not on PATH; install the package \
         bubblewrap, or remove `sandbox` for code that you trust"
    )]
    NoBubblewrap,
    #[error(
        "the sandbox must hide {}, which the bot itself needs; keep results and bots apart",
        .0.display()
    )]
    NeedsSecret(PathBuf),
    #[error(
        "the sandbox cannot start: {said}\n{}",
        advice::for_error(said, bubblewrap)
    )]
    CannotStart { said: String, bubblewrap: PathBuf },
    #[error(
        "{} cannot start in the sandbox: {said}\nAdd the folder that it lacks to `expose`",
        program.display()
    )]
    ProgramCannotStart { program: PathBuf, said: String },
    #[error(transparent)]
    NotPython(#[from] NotPython),
}

/// Wraps `inner` in a sandbox, after checking that its interpreter starts there.
pub(super) fn enclose(
    inner: Launch,
    visible: &Visible,
    process_context: &ProcessContext,
) -> Result<Launch, SandboxError> {
    let bubblewrap = Bubblewrap::find()?;
    let runtime = Runtime::of(&inner, visible, process_context)?;
    let mounts = Mounts::new(&runtime, visible, process_context)?;

    let kept = VARIABLES
        .iter()
        .filter_map(|&name| Some((name.into(), env::var_os(name)?)));
    let mut variables: Vec<(OsString, OsString)> = kept.chain(inner.variables).collect();
    variables.extend(["HOME", "TMPDIR"].map(|name| (name.into(), SCRATCH.into())));
    variables.extend(["USER", "LOGNAME"].map(|name| (name.into(), bubblewrap::USER.into())));
    let user_base = runtime.python.as_ref().and_then(|it| it.user_base.clone());
    variables.extend(user_base.map(|base| ("PYTHONUSERBASE".into(), base.into())));
    bubblewrap.try_out(&mounts, &variables, &runtime)?;

    let folder = inner.folder.as_deref().unwrap_or(Path::new(SCRATCH));
    let mut arguments = bubblewrap.arguments(&mounts, folder, !inner.has_set_up);
    arguments.push(inner.program.into());
    arguments.extend(inner.arguments);
    Ok(Launch {
        program: bubblewrap.program,
        arguments,
        folder: Some("/".into()),
        variables,
        clears_environment: true,
        has_set_up: true,
        allocation_limit: None,
    })
}
