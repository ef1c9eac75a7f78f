//! The file of records: read in order whatever damage lies between them.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::Replay;
use super::record::{HEAD_BYTES, Head, Record};
use crate::results::error::at;
use crate::results::roster::Roster;
use crate::results::{FolderError, GameId, ReadError};

pub(in crate::results) const REPLAYS_FILE: &str = "replays.bin";
pub(in crate::results) const INDEX_FILE: &str = "replays.idx";

pub(in crate::results) const REPLAYS_FORMAT: u64 = 1;
/// What the file starts with. It ends in [`REPLAYS_FORMAT`].
pub(in crate::results) const SIGNATURE: &[u8] = b"arena2048 replays 1\n";

pub(in crate::results) struct ReplayReader {
    path: PathBuf,
    file: BufReader<File>,
    /// Where `file` stands.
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

    /// The next sound record, and where it starts. Bytes that are no part of one are passed over.
    pub fn next_record(&mut self) -> Result<Option<(u64, Record<'_>)>, ReadError> {
        for start in self.next..self.length {
            let loaded = self.load(start).map_err(ReadError::io(&self.path))?;
            if let Some(head) = loaded {
                self.next = start + u64::from(head.length);
                let bytes = &self.buffer;
                return Ok(Some((start, Record { head, bytes })));
            }
        }
        self.next = self.length;
        Ok(None)
    }

    /// The record that starts at `start`, if a sound one does.
    pub fn record_at(&mut self, start: u64) -> Result<Option<Record<'_>>, ReadError> {
        let loaded = self.load(start).map_err(ReadError::io(&self.path))?;
        let bytes = &self.buffer;
        Ok(loaded.map(|head| Record { head, bytes }))
    }

    fn load(&mut self, start: u64) -> io::Result<Option<Head>> {
        let room = self.length.saturating_sub(start);
        if room < HEAD_BYTES as u64 {
            return Ok(None);
        }
        let mut bytes = [0; HEAD_BYTES];
        self.file.seek_relative(start as i64 - self.cursor as i64)?;
        self.file.read_exact(&mut bytes)?;
        self.cursor = start + HEAD_BYTES as u64;
        let Some(head) = Head::from_bytes(&bytes).filter(|head| u64::from(head.length) <= room)
        else {
            return Ok(None);
        };
        self.buffer.clear();
        self.buffer.extend(bytes);
        self.buffer.resize(head.length as usize, 0);
        self.file.read_exact(&mut self.buffer[HEAD_BYTES..])?;
        self.cursor = start + u64::from(head.length);
        Ok(Record::is_intact(&self.buffer).then_some(head))
    }
}

/// A signature that is cut short is only that of a file that was never filled.
fn check_signature(start: &[u8], path: &Path) -> Result<(), ReadError> {
    if start.starts_with(SIGNATURE) || SIGNATURE.starts_with(start) {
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

/// Writes the index anew from the records. Readers doubt it anyway, so it needs no draft.
pub(in crate::results) fn write_index(folder: &Path) -> Result<(), FolderError> {
    let (Some(mut reader), path) = (ReplayReader::open(folder)?, folder.join(INDEX_FILE)) else {
        return Ok(());
    };
    let mut index = BufWriter::new(File::create(&path).map_err(at(&path))?);
    while let Some((_, record)) = reader.next_record()? {
        index
            .write_all(&record.bytes[..HEAD_BYTES])
            .map_err(at(&path))?;
    }
    Ok(index.flush().map_err(at(&path))?)
}

/// Shows `visitor` each game of the plan that has a sound record, and a way to play it back.
pub(in crate::results) fn for_each(
    folder: &Path,
    roster: &Roster,
    mut visitor: impl FnMut(GameId, &dyn Fn() -> Result<Replay, ReadError>) -> Result<(), FolderError>,
) -> Result<(), FolderError> {
    let Some(mut reader) = ReplayReader::open(folder)? else {
        return Ok(());
    };
    while let Some((_, record)) = reader.next_record()? {
        if let Some(id) = record.head.identify(roster) {
            visitor(id, &|| Replay::read(record, id, roster, folder))?;
        }
    }
    Ok(())
}
