//! What is around the weights: the version, the lengths and the checksum.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use arena2048_game::sys::Draft;
use crc32fast::Hasher;

use super::take;
use crate::learn::error::Fault;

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
    /// Looks only at the start of the file.
    pub fn read(bytes: &'a [u8]) -> Result<Self, Fault> {
        let found = bytes.len() as u64;
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(Fault::Foreign)?;
        let cut_short = || Fault::CutShort(found);
        let version = u32::from_le_bytes(take(&mut rest).ok_or_else(cut_short)?);
        match version {
            VERSION => {}
            0 => return Err(Fault::Foreign),
            found => {
                return Err(Fault::Newer {
                    found,
                    known: VERSION,
                });
            }
        }
        let expected = u64::from_le_bytes(take(&mut rest).ok_or_else(cut_short)?);
        if found != expected {
            return Err(Fault::Length { found, expected });
        }
        let checksum = u32::from_le_bytes(take(&mut rest).ok_or_else(cut_short)?);
        let header_bytes = u32::from_le_bytes(take(&mut rest).ok_or_else(cut_short)?);
        let parts = rest.split_at_checked(header_bytes as usize);
        let (header, body) = parts.ok_or(Fault::Damaged("its header runs past its end".into()))?;
        Ok(Self {
            checksum,
            summed: &bytes[PREFIX_BYTES - 4..],
            header,
            body,
        })
    }

    pub fn check_sum(&self) -> Result<(), Fault> {
        if crc32fast::hash(self.summed) == self.checksum {
            Ok(())
        } else {
            Err(Fault::Damaged("its checksum is wrong".into()))
        }
    }
}

pub(super) struct Summing<'a>(&'a mut File, Hasher);

impl Write for Summing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Replaces `path`, whole or not at all.
pub(super) fn write(
    path: &Path,
    header: &str,
    write_body: impl FnOnce(&mut BufWriter<Summing>) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = Draft::of(path)?;
    draft.file().write_all(&[0; PREFIX_BYTES - 4])?;

    let mut padded = header.as_bytes().to_vec();
    padded.resize(body_start(header.len()) - PREFIX_BYTES, b'\n');
    let mut out = BufWriter::with_capacity(1 << 20, Summing(draft.file(), Hasher::new()));
    out.write_all(&(padded.len() as u32).to_le_bytes())?;
    out.write_all(&padded)?;
    write_body(&mut out)?;
    let Summing(file, hasher) = out.into_inner().map_err(|error| error.into_error())?;

    let length = file.stream_position()?;
    file.rewind()?;
    file.write_all(MAGIC)?;
    file.write_all(&VERSION.to_le_bytes())?;
    file.write_all(&length.to_le_bytes())?;
    file.write_all(&hasher.finalize().to_le_bytes())?;
    draft.commit()
}
