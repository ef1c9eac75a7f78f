//! Why a table cannot be had.

use std::io;
use std::path::{Path, PathBuf};

use arena2048_game::options::PrepareError;

use super::cache::CACHE_VARIABLE;
use crate::learn::in_units;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("there is no home folder to keep tables in; set {CACHE_VARIABLE} to a folder")]
    NoHome,
    #[error("cannot keep tables in {}: {cause}; {CACHE_VARIABLE} can name another folder", .path.display())]
    Disk { path: PathBuf, cause: io::Error },
    #[error(
        "the tables need {} of disk, and {} has {} free; {CACHE_VARIABLE} can name another folder",
        in_units(*.needed), .folder.display(), in_units(*.free)
    )]
    TooLittleDisk {
        needed: u64,
        free: u64,
        folder: PathBuf,
    },
    #[error("building the tables needs {} of memory, and {} is free", in_units(*.needed), in_units(*.free))]
    TooLittleMemory { needed: u64, free: u64 },
    #[error("building the tables needs {} more of memory, which the system refused: {cause}", in_units(*.bytes))]
    Refused { bytes: u64, cause: io::Error },
    #[error(
        "the tables of this board contradict each other; delete them from the cache, or let {CACHE_VARIABLE} name another folder"
    )]
    Contradictory,
    /// The error that [`Progress`](super::Progress) gave.
    #[error("{0}")]
    Stopped(PrepareError),
}

pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> TableError {
    move |cause| TableError::Disk {
        path: path.to_owned(),
        cause,
    }
}
