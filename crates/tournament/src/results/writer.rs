//! Adding games to a run's files as they end.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use arena2048_game::sys::{self, Appender, Journal};

use super::entrants::{self, ENTRANTS_FILE};
use super::error::at;
use super::parts::Part;
use super::replays::{HEAD_BYTES, INDEX_FILE, REPLAYS_FILE};
use super::{Encoded, FolderError, RunFolder, WriteError, resume};
use crate::config::{Plan, RUN_FILE, RunFile};

/// So few rows that they cannot fill their buffer, and so reach their file before their replays do.
const MOST_UNFLUSHED: usize = 128;
const BUFFER_BYTES: usize = 1 << 20;

/// The open files of a run under way.
pub struct RunWriter {
    run: RunFile,
    rows: Growing<BufWriter<Appender>>,
    moves: Option<Growing<BufWriter<Appender>>>,
    /// The records, then their index.
    replays: Option<[Growing<BufWriter<Appender>>; 2]>,
    unflushed: usize,
    journal: Journal,
    /// Last, so that the lock outlasts the files.
    folder: RunFolder,
}

struct Growing<W> {
    path: PathBuf,
    output: W,
}

impl<W> Growing<W> {
    fn write(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> Result<(), WriteError> {
        write(&mut self.output).map_err(at(&self.path))
    }
}

impl RunWriter {
    /// Records the plan, and opens the files to add to whatever games they hold.
    pub fn open(mut folder: RunFolder, run: RunFile, plan: &Plan) -> Result<Self, WriteError> {
        let path = folder.path().to_owned();
        let replace = |file: &str, contents: Vec<u8>| {
            let path = path.join(file);
            sys::replace_file(&path, &contents).map_err(at(&path))
        };
        // With this in place, the run can be resumed whatever else fails.
        replace(RUN_FILE, run.to_text().into())?;
        folder.keep();
        replace(ENTRANTS_FILE, entrants::table(plan).to_csv())?;

        let mut files = [None, None, None, None];
        for part in Part::all_of(&run) {
            if !path.join(part.file()).exists() {
                replace(part.file(), part.preamble())?;
            }
            files[part as usize] = Some(open(path.join(part.file()))?);
        }
        if files[Part::Replays as usize].is_some() {
            files[3] = Some(open(path.join(INDEX_FILE))?);
        }
        let journal =
            Journal::start(files.iter().flatten().map(|file| &file.output)).map_err(at(&path))?;

        let [rows, records, moves, index] = files;
        let buffered = |Growing { path, output }| Growing {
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
        let game = game.map_err(|error| at(&self.folder().join(REPLAYS_FILE))(error))?;
        if let Some([records, index]) = &mut self.replays
            && let Some(head) = game.replay().get(..HEAD_BYTES)
        {
            records.write(|file| file.write_all(game.replay()))?;
            index.write(|file| file.write_all(head))?;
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

    /// Hands every game to the system, after which only the machine's failure can lose it.
    pub fn flush(&mut self) -> Result<(), WriteError> {
        self.unflushed = 0;
        let others = self.replays.iter_mut().flatten().chain(&mut self.moves);
        for file in others.chain([&mut self.rows]) {
            file.write(Write::flush)?;
        }
        self.journal.check().map_err(at(self.folder.path()))
    }

    /// Does `meanwhile`, and waits until every game is on the disk. The folder stays locked.
    pub fn finish<T>(&mut self, meanwhile: impl FnOnce() -> T) -> Result<T, FolderError> {
        self.flush()?;
        self.journal.hurry();
        let done = meanwhile();
        self.journal.finish().map_err(at(self.folder.path()))?;
        resume::refresh_moves(self.folder.path(), &self.run)?;
        Ok(done)
    }
}

fn open(path: PathBuf) -> Result<Growing<File>, WriteError> {
    let output = File::options()
        .append(true)
        .create(true)
        .open(&path)
        .map_err(at(&path))?;
    Ok(Growing { path, output })
}
