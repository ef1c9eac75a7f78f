//! Adding games to a run's files as they end.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use arena2048_game::sys;

use super::encoder::Encoded;
use super::from_replays::refresh_moves;
use super::open_files::OpenFiles;
use crate::config::{Plan, RUN_FILE, RunFile};
use crate::results::error::{FolderError, WriteError};
use crate::results::file_names::{ENTRANTS_FILE, REPLAYS_FILE};
use crate::results::folder::RunFolder;
use crate::results::rows::{NumberColumns, entrants};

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
    files: OpenFiles,
    unflushed: usize,
    checked: Instant,
    /// Dropped last, so that the files are closed before the lock is released.
    folder: RunFolder,
}

impl RunWriter {
    /// Records the plan, and opens the files to add to whatever games they hold.
    pub fn open(mut folder: RunFolder, run: RunFile, plan: &Plan) -> Result<Self, FolderError> {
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

        Ok(Self {
            files: OpenFiles::open(&path, &run, &NumberColumns::default())?,
            unflushed: 0,
            checked: Instant::now(),
            run,
            descriptions,
            folder,
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn add_game(&mut self, game: io::Result<Encoded>) -> Result<(), FolderError> {
        let game =
            game.map_err(|error| WriteError::at(&self.folder().join(REPLAYS_FILE))(error))?;
        if self.files.lacks_columns_for(&game) {
            self.flush()?;
            self.check_files()?;
            self.wait_for_disk()?;
            self.files = OpenFiles::open(self.folder(), &self.run, &game.columns)?;
        }
        self.files.append(&game)?;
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
        self.files.flush()?;
        if self.checked.elapsed() >= CHECK_PERIOD {
            self.check_files()?;
        }
        let synced = self.files.journal.check();
        synced.map_err(WriteError::at(self.folder.path()))
    }

    fn wait_for_disk(&mut self) -> Result<(), WriteError> {
        let synced = self.files.journal.finish();
        synced.map_err(WriteError::at(self.folder.path()))
    }

    fn check_files(&mut self) -> Result<(), WriteError> {
        self.checked = Instant::now();
        self.files.check()?;
        let mut descriptions = self.descriptions.iter();
        descriptions
            .try_for_each(|(name, contents)| write_if_missing(&self.folder().join(name), contents))
    }

    /// Calls `meanwhile` while the files are synced, and waits until every game is on the disk.
    /// The folder stays locked.
    pub fn finish<T>(&mut self, meanwhile: impl FnOnce() -> T) -> Result<T, FolderError> {
        self.flush()?;
        self.files.journal.hurry();
        let done = meanwhile();
        self.wait_for_disk()?;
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
