//! Reading the records of `replays.bin` in order, skipping any damage between them.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::record::{HEADER_BYTES, RecordHeader, ReplayRecord};
use crate::results::error::{FolderError, ReadError, WriteError};
use crate::results::file_names::{INDEX_FILE, REPLAYS_FILE, REPLAYS_FORMAT};

/// What the file starts with. It ends in [`REPLAYS_FORMAT`].
pub(crate) const SIGNATURE: &[u8] = b"arena2048 replays 2\n";

/// Format 1 differs only in that no record has numbers.
const SIGNATURE_1: &[u8] = b"arena2048 replays 1\n";

pub(crate) struct ReplayReader {
    path: PathBuf,
    file: BufReader<File>,
    /// The position of `file`.
    cursor: u64,
    /// Where to look for the next record.
    pub next: u64,
    /// As it was when the file was opened.
    pub length: u64,
    buffer: Vec<u8>,
}

impl ReplayReader {
    /// `None` if the folder has no such file.
    pub fn open(folder: &Path) -> Result<Option<Self>, ReadError> {
        let path = folder.join(REPLAYS_FILE);
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(ReadError::io(&path))?,
        };
        let length = file.metadata().map_err(ReadError::io(&path))?.len();
        let (mut file, mut start) = (BufReader::with_capacity(1 << 16, file), Vec::new());
        let read = file.by_ref().take(32).read_to_end(&mut start);
        read.map_err(ReadError::io(&path))?;
        check_signature(&start, &path)?;
        Ok(Some(Self {
            path,
            file,
            cursor: start.len() as u64,
            next: SIGNATURE.len() as u64,
            length,
            buffer: Vec::new(),
        }))
    }

    /// The next intact record, and where it starts. Damaged bytes before it are skipped.
    pub fn next_record(&mut self) -> Result<Option<(u64, ReplayRecord<'_>)>, ReadError> {
        for start in self.next..self.length {
            let loaded = self.load(start).map_err(ReadError::io(&self.path))?;
            if let Some(header) = loaded {
                self.next = start + u64::from(header.length);
                let bytes = &self.buffer;
                return Ok(Some((start, ReplayRecord { header, bytes })));
            }
        }
        self.next = self.length;
        Ok(None)
    }

    /// The record that starts at `start`, if an intact one does.
    pub fn record_at(&mut self, start: u64) -> Result<Option<ReplayRecord<'_>>, ReadError> {
        let loaded = self.load(start).map_err(ReadError::io(&self.path))?;
        let bytes = &self.buffer;
        Ok(loaded.map(|header| ReplayRecord { header, bytes }))
    }

    fn load(&mut self, start: u64) -> io::Result<Option<RecordHeader>> {
        let room = self.length.saturating_sub(start);
        if room < HEADER_BYTES as u64 {
            return Ok(None);
        }
        let mut bytes = [0; HEADER_BYTES];
        self.file.seek_relative(start as i64 - self.cursor as i64)?;
        self.file.read_exact(&mut bytes)?;
        self.cursor = start + HEADER_BYTES as u64;
        let Some(header) =
            RecordHeader::from_bytes(&bytes).filter(|header| u64::from(header.length) <= room)
        else {
            return Ok(None);
        };
        self.buffer.clear();
        self.buffer.extend(bytes);
        self.buffer.resize(header.length as usize, 0);
        self.file.read_exact(&mut self.buffer[HEADER_BYTES..])?;
        self.cursor = start + u64::from(header.length);
        Ok(ReplayRecord::is_intact(&self.buffer).then_some(header))
    }
}

/// A signature that is cut short is no error: the run stopped before it had written any game.
fn check_signature(start: &[u8], path: &Path) -> Result<(), ReadError> {
    let fits = |signature: &[u8]| start.starts_with(signature) || signature.starts_with(start);
    if fits(SIGNATURE) || fits(SIGNATURE_1) {
        return Ok(());
    }
    let text = String::from_utf8_lossy(start);
    let version = text
        .strip_prefix("arena2048 replays ")
        .and_then(|rest| rest.lines().next());
    Err(match version.and_then(|version| version.parse().ok()) {
        Some(format) if format > REPLAYS_FORMAT => {
            let path = path.to_owned();
            ReadError::Newer { path, format }
        }
        _ => ReadError::malformed(path, "this is not a file of replays"),
    })
}

/// Lets a file in format 1 take today's records. That changes one byte, so a crash cannot tear it.
pub(crate) fn upgrade_signature(path: &Path) -> io::Result<()> {
    let mut start = [0; SIGNATURE_1.len()];
    if File::open(path)?.read_exact(&mut start).is_ok() && start == SIGNATURE_1 {
        File::options()
            .write(true)
            .open(path)?
            .write_all(SIGNATURE)?;
    }
    Ok(())
}

/// Rebuilds the index from the records. Readers never trust it, so it need not be replaced
/// atomically.
pub(crate) fn write_index(folder: &Path) -> Result<(), FolderError> {
    let (Some(mut reader), path) = (ReplayReader::open(folder)?, folder.join(INDEX_FILE)) else {
        return Ok(());
    };
    let mut index = BufWriter::new(File::create(&path).map_err(WriteError::at(&path))?);
    while let Some((_, record)) = reader.next_record()? {
        index
            .write_all(&record.bytes[..HEADER_BYTES])
            .map_err(WriteError::at(&path))?;
    }
    Ok(index.flush().map_err(WriteError::at(&path))?)
}
