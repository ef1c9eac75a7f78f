//! Finding runs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::config::RUN_FILE;
use crate::results::GAMES_FILE;

/// Whether a run wrote `folder`.
pub fn is_run(folder: &Path) -> bool {
    folder.join(RUN_FILE).is_file() && folder.join(GAMES_FILE).is_file()
}

/// `path` if it is a folder, or the run's folder if it is a run's `games.csv` or `run.toml`.
pub fn folder_of_games(path: &Path) -> Option<&Path> {
    if path.is_dir() {
        return Some(path);
    }
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    let folder = parent.unwrap_or(Path::new("."));
    ((path.ends_with(GAMES_FILE) || path.ends_with(RUN_FILE)) && is_run(folder)).then_some(folder)
}

/// The run within `parent` whose games were written last.
pub fn newest_run(parent: &Path) -> Option<PathBuf> {
    let folders = fs::read_dir(parent)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    let last_played = |folder: &Path| {
        folder
            .join(GAMES_FILE)
            .metadata()
            .and_then(|file| file.modified())
    };
    let runs = folders.filter(|folder| is_run(folder));
    runs.max_by_key(|folder| (last_played(folder).ok(), folder.clone()))
}
