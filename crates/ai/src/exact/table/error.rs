//! Why a table cannot be built or loaded.

use std::io;
use std::path::{Path, PathBuf};

use arena2048_game::options::PrepareError;

use crate::learn::format_bytes;

/// The environment variable that names the cache folder.
pub(super) const CACHE_VARIABLE: &str = "ARENA2048_CACHE";

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("there is no home folder to keep tables in; set {CACHE_VARIABLE} to a folder")]
    NoHome,
    #[error("cannot keep tables in {}: {cause}; {CACHE_VARIABLE} can name another folder", .path.display())]
    Disk { path: PathBuf, cause: io::Error },
    #[error(
        "the tables need {} of disk, and {} has {} free; {CACHE_VARIABLE} can name another folder",
        format_bytes(*.needed), .folder.display(), format_bytes(*.free)
    )]
    TooLittleDisk {
        needed: u64,
        free: u64,
        folder: PathBuf,
    },
    #[error("building the tables needs {} of memory, and {} is free", format_bytes(*.needed), format_bytes(*.free))]
    TooLittleMemory { needed: u64, free: u64 },
    #[error("building the tables needs {} more of memory, which the system refused: {cause}", format_bytes(*.bytes))]
    AllocationRefused { bytes: u64, cause: io::Error },
    #[error(
        "the tables of this board contradict each other; delete them from the cache, or let {CACHE_VARIABLE} name another folder"
    )]
    Inconsistent,
    #[error("{0} is being built; stop that build, or wait for it to end")]
    BeingBuilt(String),
    #[error("cannot remove {}: {cause}", .path.display())]
    NotRemoved { path: PathBuf, cause: io::Error },
    /// The error that [`OnProgress`](super::OnProgress) gave.
    #[error("{0}")]
    Stopped(PrepareError),
}

pub(super) fn disk_error(path: &Path) -> impl Fn(io::Error) -> TableError {
    move |cause| TableError::Disk {
        path: path.to_owned(),
        cause,
    }
}
