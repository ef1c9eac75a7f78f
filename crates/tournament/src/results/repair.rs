//! Cutting a folder's files down to the games that it is to keep.
//!
//! A crash at any point here leaves a folder that the next survey reads rightly: rows are copied
//! aside before they go, and each file is either cut short or replaced whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use arena2048_game::sys::{self, Draft};

use super::columns::CsvWriter;
use super::entrants::ENTRANTS_FILE;
use super::error::at;
use super::folder::make_numbered;
use super::games::GAMES_FILE;
use super::parts::Part;
use super::replays::{self, HEAD_BYTES, INDEX_FILE};
use super::roster::Roster;
use super::spans::Spans;
use super::survey::Survey;
use super::{FolderError, GameRow, GameSet, WriteError};
use crate::config::RUN_FILE;

pub const SET_ASIDE: &str = "set-aside";

/// Returns where the rows that were taken out are, if any were.
pub(super) fn keep_only(
    wanted: &GameSet,
    folder: &Path,
    roster: &Roster,
    survey: &Survey,
) -> Result<Option<PathBuf>, FolderError> {
    let mut sorted = Vec::new();
    for part in [Part::Rows, Part::Replays, Part::Moves] {
        if survey.census(part).preamble.is_some()
            || Part::all_of(&roster.run).any(|own| own == part)
        {
            sorted.push((part, survey.sort(part, folder, roster, wanted)?));
        }
    }
    let loses_rows = sorted
        .iter()
        .any(|(part, [_, rest])| *part == Part::Rows && !rest.is_empty());
    let aside = loses_rows.then(|| set_aside(folder, &sorted)).transpose()?;

    let has_rows = folder.join(GAMES_FILE).exists();
    for (part, [kept, rest]) in &sorted {
        let (path, census) = (folder.join(part.file()), survey.census(*part));
        if *part == Part::Rows && !has_rows {
            write_rows_from_replays(wanted, folder, roster)?;
            continue;
        }
        let end = census.preamble.and_then(|start| kept.unbroken_from(start));
        let index = folder.join(INDEX_FILE);
        let is_indexed = index
            .metadata()
            .is_ok_and(|file| file.len() == census.pieces * HEAD_BYTES as u64);
        let needs_index =
            *part == Part::Replays && !(end.is_some() && rest.is_empty() && is_indexed);
        if needs_index {
            File::create(&index).map_err(at(&index))?;
        }
        match end {
            // This needs no room, and is all that a crash or a full disk calls for.
            Some(end) => sys::cut_file(&path, end).map_err(at(&path))?,
            None => write_part(*part, kept, &path, &path)?,
        }
        if needs_index {
            replays::write_index(folder)?;
        }
    }
    Ok(aside)
}

/// Makes a run's folder of the pieces that go, so that they can still be reported and replayed.
fn set_aside(folder: &Path, sorted: &[(Part, [Spans; 2])]) -> Result<PathBuf, WriteError> {
    let parent = folder.join(SET_ASIDE);
    let made = fs::create_dir_all(&parent).and_then(|()| make_numbered(&parent, ""));
    let aside = made.map_err(at(&parent))?;
    for (part, [_, rest]) in sorted {
        write_part(
            *part,
            rest,
            &folder.join(part.file()),
            &aside.join(part.file()),
        )?;
    }
    for file in [ENTRANTS_FILE, RUN_FILE] {
        copy_if_there(&folder.join(file), &aside.join(file))?;
    }
    sys::sync_name(&aside);
    sys::sync_name(&parent);
    Ok(aside)
}

pub(super) fn copy_if_there(from: &Path, to: &Path) -> Result<(), WriteError> {
    match fs::read(from) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        read => read
            .and_then(|bytes| sys::replace_file(to, &bytes))
            .map_err(at(to)),
    }
}

fn write_part(part: Part, spans: &Spans, from: &Path, to: &Path) -> Result<(), WriteError> {
    let written = Draft::of(to).and_then(|mut draft| {
        draft.file().write_all(&part.preamble())?;
        spans.copy(from, draft.file())?;
        draft.commit()
    });
    written.map_err(at(to))
}

fn write_rows_from_replays(
    wanted: &GameSet,
    folder: &Path,
    roster: &Roster,
) -> Result<(), FolderError> {
    let (path, mut unwritten) = (folder.join(GAMES_FILE), wanted.clone());
    let mut draft = Draft::of(&path).map_err(at(&path))?;
    let mut csv = CsvWriter::new(draft.file(), GameRow::header()).map_err(at(&path))?;
    replays::for_each(folder, roster, |id, replay| {
        if unwritten.remove(id) {
            let replay = replay()?;
            let row = GameRow {
                player: replay.player(),
                computer: replay.computer(),
                rules: &roster.rules_label,
                record: replay.record(),
            };
            csv.add(|text| row.append_to(text)).map_err(at(&path))?;
        }
        Ok(())
    })?;
    csv.flush().map_err(at(&path))?;
    drop(csv);
    Ok(draft.commit().map_err(at(&path))?)
}
