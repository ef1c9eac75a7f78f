//! The files on disk that decide how an entrant plays.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::random::Digest;
use crate::sys::FileStamp;

/// One of an entrant's files, as it was when the config was checked.
#[derive(Clone, Debug)]
pub struct EntrantFile {
    /// A relative path with `/`, which is the same on every machine.
    pub name: String,
    pub path: PathBuf,
    pub usage: FileUsage,
    pub digest: Digest,
    /// Taken before the digest, so that a write in between is noticed.
    pub stamp: Option<FileStamp>,
    /// Computes the digest of the file as it is now.
    pub read_digest: fn(&Path) -> Digest,
}

/// How an entrant uses a file, which decides what a change to it means during a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileUsage {
    /// Code, or data that the entrant cannot write.
    Fixed,
    /// Data that it seems only to read.
    Read,
    /// Data that it may well write.
    MayBeWritten,
    /// Each process loads it once, and needs it no more.
    LoadedOnce,
}

/// A folder whose files count in a fingerprint by one digest.
#[derive(Clone, Debug)]
pub struct CoveredFolder {
    pub path: PathBuf,
    pub digest: Digest,
    /// Which of its files count.
    pub counts: fn(&Path) -> bool,
}

impl EntrantFile {
    pub fn read(name: String, path: PathBuf, usage: FileUsage) -> Self {
        Self {
            stamp: FileStamp::of(&path),
            digest: Self::digest_of(&path),
            read_digest: Self::digest_of,
            name,
            path,
            usage,
        }
    }

    /// A file that cannot be read counts as empty, since it is no help to the entrant either.
    pub fn digest_of(path: &Path) -> Digest {
        // Opening a pipe would block.
        let file = path.is_file().then(|| File::open(path));
        let digest = file.and_then(|file| file.and_then(Digest::of_reader).ok());
        digest.unwrap_or(Digest::of([""]))
    }
}
