//! Taking back a run that never saved a game.

use std::fs;
use std::path::Path;

use super::lock::FolderLock;
use crate::results::file_names::{GAMES_FILE, LOCK_FILE, RESULT_FILES};
use crate::results::rows::games;

pub fn has_games(folder: &Path) -> bool {
    let length = folder.join(GAMES_FILE).metadata().map(|file| file.len());
    length.is_ok_and(|length| length > games::header().len() as u64 + 1)
}

/// Removes the files of a run with no games, and the folder if nothing else is in it.
pub fn remove_results(folder: &Path) {
    if let Ok(lock) = FolderLock::for_writing(folder)
        && !has_games(folder)
    {
        for name in RESULT_FILES.into_iter().chain([LOCK_FILE]) {
            let _ = fs::remove_file(folder.join(name));
        }
        drop(lock);
        let _ = fs::remove_dir(folder);
    }
}
