//! The files that grow with each game, open for appending.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use arena2048_game::sys::{self, Draft, Journal};

use super::appended_file::AppendedFile;
use super::encoder::Encoded;
use crate::config::RunFile;
use crate::results::error::{FolderError, WriteError};
use crate::results::file_names::INDEX_FILE;
use crate::results::replays::{self, HEADER_BYTES};
use crate::results::rows::{Layout, NumberColumns, RowConverter};
use crate::results::saved::GameFile;

pub(super) struct OpenFiles {
    /// The rows come last, so that they are written last. Each CSV has its layout.
    files: Vec<(GameFile, Option<Layout>, AppendedFile)>,
    /// Of the replays. It can be made again from them, so it is not checked.
    index: Option<AppendedFile>,
    pub journal: Journal,
}

impl OpenFiles {
    /// Makes any file that is missing, brings each to today's format, and gives each CSV a column
    /// for each of `numbers`. Nothing else may be writing them.
    pub fn open(
        folder: &Path,
        run: &RunFile,
        numbers: &NumberColumns,
    ) -> Result<Self, FolderError> {
        let mut kinds: Vec<_> = GameFile::all_of(run).collect();
        kinds.rotate_left(1);
        let prepare = |&kind: &GameFile| prepare(kind, folder, numbers);
        let layouts = kinds.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;

        let index = kinds.contains(&GameFile::Replays).then_some(INDEX_FILE);
        let names = kinds.iter().map(|kind| kind.name()).chain(index);
        let paths = names.map(|name| folder.join(name)).collect();
        let (mut files, journal) = AppendedFile::open_all(paths, folder)?;
        let index = index.and_then(|_| files.pop());
        let files = kinds.into_iter().zip(layouts).zip(files);
        Ok(Self {
            files: files
                .map(|((kind, layout), file)| (kind, layout, file))
                .collect(),
            index,
            journal,
        })
    }

    /// Whether the game has a number that should get a new column.
    pub fn lacks_columns_for(&self, game: &Encoded) -> bool {
        let mut layouts = self.files.iter().flat_map(|(_, layout, _)| layout);
        layouts.any(|layout| layout.numbers.would_gain(&game.columns))
    }

    pub fn append(&mut self, game: &Encoded) -> Result<(), WriteError> {
        for (kind, layout, file) in &mut self.files {
            let bytes = match kind {
                GameFile::Replays => game.replay(),
                GameFile::Moves => game.moves(),
                GameFile::Games => game.row(),
            };
            match kind
                .layout_with(&game.columns)
                .as_ref()
                .zip(layout.as_ref())
            {
                Some((from, to)) if from != to => {
                    let mut rows = Vec::new();
                    let converted = RowConverter::new(from, to, &mut rows).write_all(bytes);
                    converted.expect("it writes to memory");
                    file.append(&rows)?;
                }
                _ => file.append(bytes)?,
            }
        }
        match self.index.as_mut().zip(game.replay().get(..HEADER_BYTES)) {
            Some((index, header)) => index.append(header),
            None => Ok(()),
        }
    }

    pub fn flush(&mut self) -> Result<(), WriteError> {
        for (kind, _, file) in &mut self.files {
            file.flush()?;
            if *kind == GameFile::Replays {
                self.index.iter_mut().try_for_each(AppendedFile::flush)?;
            }
        }
        Ok(())
    }

    /// Every file is checked, since the check also rescues one that was replaced.
    pub fn check(&self) -> Result<(), WriteError> {
        let checks = self.files.iter().rev().map(|(.., file)| file.check());
        Vec::from_iter(checks).into_iter().collect()
    }
}

/// Returns the layout that the file then has.
fn prepare(
    kind: GameFile,
    folder: &Path,
    numbers: &NumberColumns,
) -> Result<Option<Layout>, FolderError> {
    let path = folder.join(kind.name());
    let failed = WriteError::at(&path);
    if !path.exists() {
        let layout = kind.layout_with(numbers);
        sys::replace_file(&path, &kind.preamble(layout.as_ref())).map_err(failed)?;
        return Ok(layout);
    }
    let Some((rows, old)) = kind.open_csv(folder)? else {
        replays::upgrade_signature(&path).map_err(failed)?;
        return Ok(None);
    };
    let mut all = old.numbers.clone();
    all.add(numbers.names());
    let new = kind.layout_with(&all).expect("it is a CSV");
    if new != old {
        rewrite(&path, rows.position(), &old, &new).map_err(failed)?;
    }
    Ok(Some(new))
}

/// Replaces a CSV atomically. Its rows start at the byte `start`.
fn rewrite(path: &Path, start: u64, old: &Layout, new: &Layout) -> io::Result<()> {
    let (mut source, mut draft) = (File::open(path)?, Draft::of(path)?);
    source.seek(SeekFrom::Start(start))?;
    writeln!(draft.file(), "{}", new.header())?;
    io::copy(&mut source, &mut RowConverter::new(old, new, draft.file()))?;
    draft.commit()
}
