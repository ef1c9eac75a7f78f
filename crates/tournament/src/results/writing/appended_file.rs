//! A file that a run adds games to, and the check that its name still leads to them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use arena2048_game::sys::{Appender, Draft, Journal};

use crate::results::error::WriteError;

const BUFFER_BYTES: usize = 1 << 20;

/// What another program did to a file that the run has open.
#[derive(Debug, thiserror::Error)]
enum Interference {
    #[error("the run's folder was moved or removed during the run")]
    NoFolder,
    #[error(
        "another program changed it during the run; a resumed run plays the games that it lacks"
    )]
    Changed,
    #[error(
        "it was replaced or removed during the run; the run's own file, with every game, is saved as {}, so move that back",
        .0.display()
    )]
    Replaced(PathBuf),
}

pub(super) struct AppendedFile {
    path: PathBuf,
    output: BufWriter<Appender>,
    /// Its length once `output` is flushed.
    length: u64,
}

impl AppendedFile {
    /// Opens each of `paths`, with one journal for them all.
    pub fn open_all(
        paths: Vec<PathBuf>,
        folder: &Path,
    ) -> Result<(Vec<Self>, Journal), WriteError> {
        let open = |path: &PathBuf| {
            let mut options = File::options();
            let opened = options.read(true).append(true).create(true).open(path);
            let measured = opened.and_then(|file| Ok((file.metadata()?.len(), file)));
            measured.map_err(WriteError::at(path))
        };
        let files = paths.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let journal = Journal::start(files.iter().map(|(_, file)| file));
        let journal = journal.map_err(WriteError::at(folder))?;
        let appended = |(path, (length, file))| Self {
            path,
            output: BufWriter::with_capacity(BUFFER_BYTES, journal.appender(file)),
            length,
        };
        let files = paths.into_iter().zip(files).map(appended).collect();
        Ok((files, journal))
    }

    /// The file itself, whatever has become of its name.
    fn file(&self) -> &File {
        self.output.get_ref().file()
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.length += bytes.len() as u64;
        let written = self.output.write_all(bytes);
        written.map_err(WriteError::at(&self.path))
    }

    pub fn flush(&mut self) -> Result<(), WriteError> {
        self.output.flush().map_err(WriteError::at(&self.path))
    }

    /// Fails unless the file of this name holds all that was flushed. That goes by its length,
    /// since some network disks give one file several identities.
    pub fn check(&self) -> Result<(), WriteError> {
        let found = self.interference().and_then(|found| match found {
            Some(interference) => Err(io::Error::other(interference)),
            None => Ok(()),
        });
        found.map_err(WriteError::at(&self.path))
    }

    fn interference(&self) -> io::Result<Option<Interference>> {
        match self.path.metadata() {
            Ok(named) if named.len() == self.length => return Ok(None),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        Ok(Some(if !self.path.parent().is_some_and(Path::is_dir) {
            Interference::NoFolder
        } else if self.file().metadata()?.len() == self.length {
            Interference::Replaced(self.rescue()?)
        } else {
            Interference::Changed
        }))
    }

    /// Copies the open file, which would be lost when it is closed.
    fn rescue(&self) -> io::Result<PathBuf> {
        let mut name = OsString::from(&self.path);
        name.push(".rescued");
        let mut draft = Draft::of(name.as_ref())?;
        self.file().rewind()?;
        io::copy(&mut self.file(), draft.file())?;
        draft.commit().map(|()| name.into())
    }
}
