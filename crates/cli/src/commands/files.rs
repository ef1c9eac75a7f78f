//! Where commands find runs, and how they write the user's files.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use arena2048_game::sys;
use arena2048_tournament::report;

use super::Failure;

/// The folder that holds the runs, unless a command is told otherwise.
pub(super) const RESULTS: &str = "results";

/// The run to use when a command names none: this folder if it is one, or the newest in `results`.
pub(super) fn newest_run() -> Result<PathBuf, Failure> {
    let newest = if report::is_run(Path::new(".")) {
        Some(PathBuf::from("."))
    } else {
        report::newest_run(Path::new(RESULTS))
    };
    newest.ok_or_else(|| {
        Failure::bad_input(format_args!(
            "there is no run in {RESULTS}/; name a run's folder, or start with `arena2048 run`"
        ))
    })
}

/// Writes each file, creating its folders. Writes nothing if any of the files exists.
pub(super) fn write_new(files: &[(PathBuf, String)]) -> Result<(), Failure> {
    files.iter().try_for_each(|(path, _)| check_is_new(path))?;
    for (path, text) in files {
        let cannot = |error| format!("cannot write {}: {error}", path.display());
        let mut file = fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| File::create_new(path))
            .map_err(|error| Failure::bad_input(cannot(error)))?;
        file.write_all(text.as_bytes())
            .map_err(|error| Failure::failed(cannot(error)))?;
    }
    Ok(())
}

pub(super) fn check_is_new(path: &Path) -> Result<(), Failure> {
    if path.symlink_metadata().is_ok() {
        return Err(Failure::bad_input(format_args!(
            "{} already exists, so nothing was written; choose another name, or delete it",
            path.display()
        )));
    }
    Ok(())
}

/// Gives a file of the user's new contents, atomically. It keeps its permissions and any link to it.
pub(super) fn replace(path: &Path, text: &str) -> Result<(), Failure> {
    let replaced = path.canonicalize().and_then(|real| {
        let permissions = real.metadata()?.permissions();
        sys::replace_file(&real, text.as_bytes())?;
        fs::set_permissions(real, permissions)
    });
    replaced
        .map_err(|error| Failure::failed(format_args!("cannot write {}: {error}", path.display())))
}
