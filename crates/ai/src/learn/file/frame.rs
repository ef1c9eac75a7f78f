//! What is around the weights: the version, the lengths and the checksum.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use arena2048_game::sys::Draft;
use crc32fast::Hasher;

use crate::learn::error::{Damage, FileProblem};

const MAGIC: &[u8; 16] = b"arena2048 ntuple";
const VERSION: u32 = 1;

/// The magic, the version, the length of the file, the checksum, and the length of the header.
const PREFIX_BYTES: usize = 36;

pub(super) struct Frame<'a> {
    pub checksum: u32,
    /// All that follows the checksum.
    summed: &'a [u8],
    pub header: &'a [u8],
    pub body: &'a [u8],
}

/// A multiple of a cache line, so that no weight lies across two.
pub(super) fn body_start(header_bytes: usize) -> usize {
    (PREFIX_BYTES + header_bytes).next_multiple_of(64)
}

impl<'a> Frame<'a> {
    /// Reads only the start of the file, and does not verify the checksum.
    pub fn read(bytes: &'a [u8]) -> Result<Self, FileProblem> {
        let found = bytes.len() as u64;
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(FileProblem::NotANetwork)?;
        let cut_short = || FileProblem::CutShort(found);
        let version = u32::from_le_bytes(take(&mut rest).ok_or_else(cut_short)?);
        match version {
            VERSION => {}
            0 => return Err(FileProblem::NotANetwork),
            found => {
                return Err(FileProblem::Newer {
                    found,
                    known: VERSION,
                });
            }
        }
        let expected = u64::from_le_bytes(take(&mut rest).ok_or_else(cut_short)?);
        if found != expected {
            return Err(FileProblem::Length { found, expected });
        }
        let checksum = u32::from_le_bytes(take(&mut rest).ok_or_else(cut_short)?);
        let header_bytes = u32::from_le_bytes(take(&mut rest).ok_or_else(cut_short)?);
        let parts = rest.split_at_checked(header_bytes as usize);
        let (header, body) = parts.ok_or(Damage::HeaderTooLong)?;
        Ok(Self {
            checksum,
            summed: &bytes[PREFIX_BYTES - 4..],
            header,
            body,
        })
    }

    pub fn verify_checksum(&self) -> Result<(), FileProblem> {
        if crc32fast::hash(self.summed) == self.checksum {
            Ok(())
        } else {
            Err(Damage::Checksum.into())
        }
    }
}

/// Removes the first `N` bytes from `rest`.
pub(super) fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

/// Computes the checksum of all that is written through it.
pub(super) struct ChecksumWriter<'a>(&'a mut File, Hasher);

impl Write for ChecksumWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Replaces `path` atomically.
pub(super) fn write(
    path: &Path,
    header: &str,
    write_body: impl FnOnce(&mut BufWriter<ChecksumWriter>) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = Draft::of(path)?;
    draft.file().write_all(&[0; PREFIX_BYTES - 4])?;

    let mut padded = header.as_bytes().to_vec();
    padded.resize(body_start(header.len()) - PREFIX_BYTES, b'\n');
    let mut out = BufWriter::with_capacity(1 << 20, ChecksumWriter(draft.file(), Hasher::new()));
    out.write_all(&(padded.len() as u32).to_le_bytes())?;
    out.write_all(&padded)?;
    write_body(&mut out)?;
    let ChecksumWriter(file, hasher) = out.into_inner().map_err(|error| error.into_error())?;

    let length = file.stream_position()?;
    file.rewind()?;
    file.write_all(MAGIC)?;
    file.write_all(&VERSION.to_le_bytes())?;
    file.write_all(&length.to_le_bytes())?;
    file.write_all(&hasher.finalize().to_le_bytes())?;
    draft.commit()
}
