//! Adding games to a run's files as they end.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use arena2048_game::sys::{self, Journal};

use super::appended_file::AppendedFile;
use super::encoder::Encoded;
use super::from_replays::refresh_moves;
use crate::config::{Plan, RUN_FILE, RunFile};
use crate::results::error::{FolderError, WriteError};
use crate::results::file_names::{ENTRANTS_FILE, INDEX_FILE, REPLAYS_FILE};
use crate::results::folder::RunFolder;
use crate::results::replays::HEADER_BYTES;
use crate::results::rows::entrants;
use crate::results::saved::GameFile;

/// Games between flushes. That many rows cannot fill their buffer, so no row reaches its file
/// before its replay does.
const MOST_UNFLUSHED: usize = 128;

/// How often to check that the files are still in their places. On a network disk that is slow.
const CHECK_PERIOD: Duration = Duration::from_secs(1);

/// The open files of a run under way.
pub(crate) struct RunWriter {
    run: RunFile,
    /// The names and contents of the files that describe the run.
    descriptions: [(&'static str, Vec<u8>); 2],
    /// The rows come last, so that they are written last.
    files: Vec<(GameFile, AppendedFile)>,
    /// Of the replays. It can be made again from them, so it is not checked.
    index: Option<AppendedFile>,
    unflushed: usize,
    checked: Instant,
    journal: Journal,
    /// Dropped last, so that the files are closed before the lock is released.
    folder: RunFolder,
}

impl RunWriter {
    /// Records the plan, and opens the files to add to whatever games they hold.
    pub fn open(mut folder: RunFolder, run: RunFile, plan: &Plan) -> Result<Self, WriteError> {
        let path = folder.path().to_owned();
        let descriptions = [
            (RUN_FILE, run.to_text().into()),
            (ENTRANTS_FILE, entrants::to_csv(plan)),
        ];
        // Once the first is written, the run can be resumed whatever else fails.
        for (name, contents) in &descriptions {
            replace(&path.join(name), contents)?;
            folder.keep();
        }

        let mut kinds: Vec<_> = GameFile::all_of(&run).collect();
        kinds.rotate_left(1);
        for kind in &kinds {
            write_if_missing(&path.join(kind.name()), &kind.preamble())?;
        }
        let index = kinds.contains(&GameFile::Replays).then_some(INDEX_FILE);
        let names = kinds.iter().map(|kind| kind.name()).chain(index);
        let paths = names.map(|name| path.join(name)).collect();
        let (mut files, journal) = AppendedFile::open_all(paths, &path)?;
        Ok(Self {
            index: index.and_then(|_| files.pop()),
            files: kinds.into_iter().zip(files).collect(),
            unflushed: 0,
            checked: Instant::now(),
            run,
            descriptions,
            journal,
            folder,
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn add_game(&mut self, game: io::Result<Encoded>) -> Result<(), WriteError> {
        let game =
            game.map_err(|error| WriteError::at(&self.folder().join(REPLAYS_FILE))(error))?;
        for (kind, file) in &mut self.files {
            file.append(match kind {
                GameFile::Replays => game.replay(),
                GameFile::Moves => game.moves(),
                GameFile::Games => game.row(),
            })?;
        }
        if let Some((index, header)) = self.index.as_mut().zip(game.replay().get(..HEADER_BYTES)) {
            index.append(header)?;
        }
        self.unflushed += 1;
        if self.unflushed == MOST_UNFLUSHED {
            self.flush()?;
        }
        Ok(())
    }

    /// Hands every game to the operating system, after which only a crash of the machine can lose
    /// it.
    pub fn flush(&mut self) -> Result<(), WriteError> {
        self.unflushed = 0;
        for (kind, file) in &mut self.files {
            file.flush()?;
            if *kind == GameFile::Replays {
                self.index.iter_mut().try_for_each(AppendedFile::flush)?;
            }
        }
        if self.checked.elapsed() >= CHECK_PERIOD {
            self.check_files()?;
        }
        self.journal
            .check()
            .map_err(WriteError::at(self.folder.path()))
    }

    /// Every file is checked, since the check also rescues one that was replaced.
    fn check_files(&mut self) -> Result<(), WriteError> {
        self.checked = Instant::now();
        let checks = self.files.iter().rev().map(|(_, file)| file.check());
        checks
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<(), _>>()?;
        let mut descriptions = self.descriptions.iter();
        descriptions
            .try_for_each(|(name, contents)| write_if_missing(&self.folder().join(name), contents))
    }

    /// Calls `meanwhile` while the files are synced, and waits until every game is on the disk.
    /// The folder stays locked.
    pub fn finish<T>(&mut self, meanwhile: impl FnOnce() -> T) -> Result<T, FolderError> {
        self.flush()?;
        self.journal.hurry();
        let done = meanwhile();
        self.journal
            .finish()
            .map_err(WriteError::at(self.folder.path()))?;
        self.check_files()?;
        refresh_moves(self.folder.path(), &self.run)?;
        Ok(done)
    }
}

fn replace(path: &Path, contents: &[u8]) -> Result<(), WriteError> {
    sys::replace_file(path, contents).map_err(WriteError::at(path))
}

fn write_if_missing(path: &Path, contents: &[u8]) -> Result<(), WriteError> {
    if path.exists() {
        return Ok(());
    }
    replace(path, contents)
}
