//! Where commands find runs, and how they write files that must be new.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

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
    let mut paths = files.iter().map(|(path, _)| path);
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::bad_input(format_args!(
            "{} already exists, so nothing was written",
            taken.display()
        )));
    }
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
