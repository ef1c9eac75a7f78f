//! Cutting a folder's files down to the games that it is to keep.
//!
//! A crash at any point here leaves a folder that can still be resumed: rows are copied aside
//! before they are removed, and each file is either truncated or replaced atomically.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use arena2048_game::sys::{self, Draft};

use crate::config::RUN_FILE;
use crate::results::error::{FolderError, WriteError};
use crate::results::file_names::{ENTRANTS_FILE, GAMES_FILE, INDEX_FILE, SET_ASIDE};
use crate::results::folder::make_numbered;
use crate::results::plan::{GameSet, RecordedPlan};
use crate::results::replays::{self, HEADER_BYTES};
use crate::results::saved::{ByteRanges, GameFile, SavedGames, Split};
use crate::results::writing::rebuild_games;

/// Returns where the rows that were taken out are, if any were.
pub(super) fn keep_only(
    wanted: &GameSet,
    folder: &Path,
    recorded: &RecordedPlan,
    saved: &SavedGames,
) -> Result<Option<PathBuf>, FolderError> {
    let mut splits = Vec::new();
    for file in [GameFile::Games, GameFile::Replays, GameFile::Moves] {
        if saved.contents(file).preamble.is_some()
            || GameFile::all_of(&recorded.run).any(|own| own == file)
        {
            splits.push((file, saved.split(file, folder, recorded, wanted)?));
        }
    }
    let loses_rows = splits
        .iter()
        .any(|(file, Split { rest, .. })| *file == GameFile::Games && !rest.is_empty());
    let aside = loses_rows.then(|| set_aside(folder, &splits)).transpose()?;

    let has_rows = folder.join(GAMES_FILE).exists();
    for (file, Split { kept, rest }) in &splits {
        let (path, contents) = (folder.join(file.name()), saved.contents(*file));
        if *file == GameFile::Games && !has_rows {
            rebuild_games(wanted.clone(), folder, recorded)?;
            continue;
        }
        let end = contents
            .preamble
            .and_then(|start| kept.unbroken_from(start));
        let index = folder.join(INDEX_FILE);
        let is_indexed = index
            .metadata()
            .is_ok_and(|index| index.len() == contents.entries * HEADER_BYTES as u64);
        let needs_index =
            *file == GameFile::Replays && !(end.is_some() && rest.is_empty() && is_indexed);
        if needs_index {
            File::create(&index).map_err(WriteError::at(&index))?;
        }
        match end {
            // Truncating needs no disk space, and is enough after a crash or a full disk.
            Some(end) => sys::cut_file(&path, end).map_err(WriteError::at(&path))?,
            None => write_ranges(*file, kept, folder, folder)?,
        }
        if needs_index {
            replays::write_index(folder)?;
        }
    }
    Ok(aside)
}

/// Makes a run's folder of the entries that are removed, so that they can still be reported and
/// replayed.
fn set_aside(folder: &Path, splits: &[(GameFile, Split)]) -> Result<PathBuf, FolderError> {
    let parent = folder.join(SET_ASIDE);
    let made = fs::create_dir_all(&parent).and_then(|()| make_numbered(&parent, ""));
    let aside = made.map_err(WriteError::at(&parent))?;
    for (file, Split { rest, .. }) in splits {
        write_ranges(*file, rest, folder, &aside)?;
    }
    for name in [ENTRANTS_FILE, RUN_FILE] {
        copy_if_there(&folder.join(name), &aside.join(name))?;
    }
    sys::sync_name(&aside);
    sys::sync_name(&parent);
    Ok(aside)
}

pub(crate) fn copy_if_there(from: &Path, to: &Path) -> Result<(), WriteError> {
    match fs::read(from) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        read => read
            .and_then(|bytes| sys::replace_file(to, &bytes))
            .map_err(WriteError::at(to)),
    }
}

/// Writes `file` in the folder `to`, with those parts of the one in `from`.
fn write_ranges(
    file: GameFile,
    ranges: &ByteRanges,
    from: &Path,
    to: &Path,
) -> Result<(), FolderError> {
    let (preamble, target) = (
        file.preamble(file.layout_in(from)?.as_ref()),
        to.join(file.name()),
    );
    let written = Draft::of(&target).and_then(|mut draft| {
        draft.file().write_all(&preamble)?;
        ranges.copy(&from.join(file.name()), draft.file())?;
        draft.commit()
    });
    Ok(written.map_err(WriteError::at(&target))?)
}
