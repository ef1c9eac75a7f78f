//! The file of a log, which is kept to a bounded size.
//!
//! A log is only ever appended to, and its middle is cut out whenever it has grown too long. So
//! no lines wait in memory, and the file is usable however the run ends.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// How much of the start and of the end is kept.
pub(super) const END_BYTES: usize = 512 << 10;
/// Between them are the last lines before each forfeit, for as long as there is room.
const MIDDLE_BYTES: usize = 256 << 10;

pub(super) const GAP: &str = "[...]\n";
/// Starts the lines that are kept when the middle is cut out.
pub(super) const KEEP: &str = "! ";

pub(super) struct LogFile {
    path: PathBuf,
    /// Made by the first line, so that a quiet bot has no log.
    file: Option<File>,
}

impl LogFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: None }
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
                self.file
                    .insert(File::options().create(true).append(true).open(&self.path)?)
            }
        };
        file.write_all(text.as_bytes())?;
        if file.stream_position()? > (3 * END_BYTES + MIDDLE_BYTES) as u64 {
            shorten(&self.path)?;
        }
        Ok(())
    }
}

pub(super) fn shorten(path: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).open(path)?;
    if file.metadata()?.len() <= 2 * END_BYTES as u64 {
        return Ok(());
    }
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(END_BYTES as u64 - 1))?;
    file.read_to_end(&mut bytes)?;
    // Both cuts fall at the end of a line.
    let line_end = |from: usize| {
        let found = bytes[from..].iter().position(|&byte| byte == b'\n');
        found.map_or(bytes.len(), |at| from + at + 1)
    };
    let start = line_end(0);
    let end = line_end(bytes.len().saturating_sub(END_BYTES)).max(start);

    let mut kept = GAP.as_bytes().to_vec();
    for line in bytes[start..end].split_inclusive(|&byte| byte == b'\n') {
        if line.starts_with(KEEP.as_bytes()) && kept.len() < MIDDLE_BYTES {
            kept.extend_from_slice(line);
        }
    }
    if kept.len() > GAP.len() {
        kept.extend_from_slice(GAP.as_bytes());
    }
    kept.extend_from_slice(&bytes[end..]);
    file.set_len((END_BYTES - 1 + start) as u64)?;
    file.write_all(&kept)
}
