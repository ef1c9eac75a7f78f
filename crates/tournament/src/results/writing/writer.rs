//! Adding games to a run's files as they end.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use arena2048_game::sys::{self, Appender, Journal};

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
const BUFFER_BYTES: usize = 1 << 20;

/// The open files of a run under way.
pub(crate) struct RunWriter {
    run: RunFile,
    rows: AppendedFile<BufWriter<Appender>>,
    moves: Option<AppendedFile<BufWriter<Appender>>>,
    /// The records, then their index.
    replays: Option<[AppendedFile<BufWriter<Appender>>; 2]>,
    unflushed: usize,
    journal: Journal,
    /// Dropped last, so that the files are closed before the lock is released.
    folder: RunFolder,
}

struct AppendedFile<W> {
    path: PathBuf,
    output: W,
}

impl<W> AppendedFile<W> {
    fn write(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> Result<(), WriteError> {
        write(&mut self.output).map_err(WriteError::at(&self.path))
    }
}

impl RunWriter {
    /// Records the plan, and opens the files to add to whatever games they hold.
    pub fn open(mut folder: RunFolder, run: RunFile, plan: &Plan) -> Result<Self, WriteError> {
        let path = folder.path().to_owned();
        let replace = |file: &str, contents: Vec<u8>| {
            let path = path.join(file);
            sys::replace_file(&path, &contents).map_err(WriteError::at(&path))
        };
        // Once this is written, the run can be resumed whatever else fails.
        replace(RUN_FILE, run.to_text().into())?;
        folder.keep();
        replace(ENTRANTS_FILE, entrants::to_csv(plan))?;

        let mut files = [None, None, None, None];
        for file in GameFile::all_of(&run) {
            if !path.join(file.name()).exists() {
                replace(file.name(), file.preamble())?;
            }
            files[file as usize] = Some(open(path.join(file.name()))?);
        }
        if files[GameFile::Replays as usize].is_some() {
            files[3] = Some(open(path.join(INDEX_FILE))?);
        }
        let journal = Journal::start(files.iter().flatten().map(|file| &file.output))
            .map_err(WriteError::at(&path))?;

        let [rows, records, moves, index] = files;
        let buffered = |AppendedFile { path, output }| AppendedFile {
            path,
            output: BufWriter::with_capacity(BUFFER_BYTES, journal.appender(output)),
        };
        Ok(Self {
            rows: buffered(rows.expect("every run has rows")),
            moves: moves.map(buffered),
            replays: records
                .zip(index)
                .map(|(records, index)| [records, index].map(buffered)),
            unflushed: 0,
            run,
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
        if let Some([records, index]) = &mut self.replays
            && let Some(header) = game.replay().get(..HEADER_BYTES)
        {
            records.write(|file| file.write_all(game.replay()))?;
            index.write(|file| file.write_all(header))?;
        }
        if let Some(moves) = &mut self.moves {
            moves.write(|file| file.write_all(game.moves()))?;
        }
        self.rows.write(|file| file.write_all(game.row()))?;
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
        let others = self.replays.iter_mut().flatten().chain(&mut self.moves);
        for file in others.chain([&mut self.rows]) {
            file.write(Write::flush)?;
        }
        self.journal
            .check()
            .map_err(WriteError::at(self.folder.path()))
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
        refresh_moves(self.folder.path(), &self.run)?;
        Ok(done)
    }
}

fn open(path: PathBuf) -> Result<AppendedFile<File>, WriteError> {
    let output = File::options()
        .append(true)
        .create(true)
        .open(&path)
        .map_err(WriteError::at(&path))?;
    Ok(AppendedFile { path, output })
}
