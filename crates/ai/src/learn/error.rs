//! Why a network cannot be had.

use std::io;
use std::path::{Path, PathBuf};

use arena2048_game::sys;

/// A weights file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{} {fault}", .path.display())]
pub struct NetworkError {
    path: PathBuf,
    fault: Fault,
}

/// Each reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is not a network; `arena2048 train` makes one")]
    Foreign,
    #[error("is in format {found}, newer than this program's {known}; upgrade arena2048")]
    Newer { found: u32, known: u32 },
    #[error("is cut short, at {0} bytes")]
    CutShort(u64),
    #[error("has {found} bytes, and should have {expected}")]
    Length { found: u64, expected: u64 },
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("is packed, and so has too little in it to train on from")]
    Packed,
    #[error("was trained under the rules `{0}`, and these are `{1}`")]
    OtherRules(String, String),
    #[error("cannot be loaded: {0}")]
    TooLarge(#[from] TooLarge),
}

impl Fault {
    pub fn of(self, path: &Path) -> NetworkError {
        let (path, fault) = (path.to_owned(), self);
        NetworkError { path, fault }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the network needs {} of memory, and {limit}", in_units(*.bytes))]
pub struct TooLarge {
    bytes: u64,
    limit: String,
}

impl TooLarge {
    /// Asks before anything is allocated, since a system may promise memory that it does not have.
    pub(super) fn check(weights: u64, bytes_each: u64) -> Result<(), Self> {
        let bytes = weights * bytes_each;
        let limit = match sys::available_memory() {
            Some(free) if bytes > free => format!("{} is free", in_units(free)),
            _ if weights > u32::MAX.into() => "has more than the limit of 2^32 weights".to_owned(),
            _ if isize::try_from(bytes).is_err() => "this machine cannot address that".to_owned(),
            _ => return Ok(()),
        };
        Err(Self { bytes, limit })
    }

    pub(super) fn refused(bytes: usize, error: io::Error) -> Self {
        let (bytes, limit) = (bytes as u64, format!("the system refused: {error}"));
        Self { bytes, limit }
    }
}

/// `3.9 MB`.
pub fn in_units(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ 1e9.. => format!("{:.1} GB", bytes / 1e9),
        bytes @ 1e6.. => format!("{:.1} MB", bytes / 1e6),
        bytes => format!("{:.0} kB", (bytes / 1e3).ceil()),
    }
}
