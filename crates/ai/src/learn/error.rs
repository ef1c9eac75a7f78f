//! Why a network cannot be loaded or trained.
#![warn(missing_docs)]

use std::io;
use std::path::{Path, PathBuf};

use arena2048_game::rules::Size;
use arena2048_game::sys;

/// A weights file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{} {problem}", .path.display())]
pub struct NetworkError {
    path: PathBuf,
    problem: FileProblem,
}

/// What is wrong with a weights file. Each message continues a sentence that starts with its name.
#[derive(Debug, thiserror::Error)]
pub(super) enum FileProblem {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is not a network; `arena2048 train` makes one")]
    NotANetwork,
    #[error("is in format {found}, newer than this program's {known}; upgrade arena2048")]
    Newer { found: u32, known: u32 },
    #[error("is cut short, at {0} bytes")]
    CutShort(u64),
    #[error("has {found} bytes, and should have {expected}")]
    Length { found: u64, expected: u64 },
    #[error("is damaged: {0}")]
    Damaged(#[from] Damage),
    #[error("was replaced after the config was checked; start again")]
    Replaced,
    #[error("is packed, and training can resume only from a file that is not")]
    Packed,
    #[error("was trained under the rules `{trained}`, and these are `{given}`")]
    OtherRules { trained: String, given: String },
    #[error("is for a {trained} board, and this one is {given}")]
    OtherBoard { trained: Size, given: Size },
    #[error("cannot be loaded: {0}")]
    TooLarge(#[from] TooLarge),
}

impl FileProblem {
    pub fn in_file(self, path: &Path) -> NetworkError {
        let (path, problem) = (path.to_owned(), self);
        NetworkError { path, problem }
    }
}

/// How a weights file is damaged.
#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error("its checksum is wrong")]
    Checksum,
    #[error("its header runs past its end")]
    HeaderTooLong,
    #[error("its header has no valid `{0}`")]
    HeaderKey(&'static str),
    #[error("it has too few weights for its tuples")]
    TooFewWeights,
    #[error("it has too few sums of errors")]
    TooFewErrorSums,
    #[error("its packed weights do not fit its tuples")]
    Packing,
}

/// The built-in network could not be unpacked.
#[derive(Debug, thiserror::Error)]
#[error("the built-in network {0}")]
pub(super) struct BuiltInError(pub &'static FileProblem);

#[derive(Debug, thiserror::Error)]
#[error("the network needs {} of memory, and {limit}", format_bytes(*.bytes))]
#[doc(hidden)]
pub struct TooLarge {
    bytes: u64,
    limit: MemoryLimit,
}

#[derive(Debug, thiserror::Error)]
enum MemoryLimit {
    #[error("{} is free", format_bytes(*.0))]
    Free(u64),
    #[error("has more than the limit of 2^32 weights")]
    WeightCount,
    #[error("this machine cannot address that")]
    AddressSpace,
    #[error("the system refused: {0}")]
    Refused(io::Error),
}

impl TooLarge {
    /// Checks before anything is allocated, since a system may promise more memory than it has.
    pub(super) fn check(weights: u64, bytes_each: u64) -> Result<(), Self> {
        let bytes = weights * bytes_each;
        let limit = match sys::available_memory() {
            Some(free) if bytes > free => MemoryLimit::Free(free),
            _ if weights > u32::MAX.into() => MemoryLimit::WeightCount,
            _ if isize::try_from(bytes).is_err() => MemoryLimit::AddressSpace,
            _ => return Ok(()),
        };
        Err(Self { bytes, limit })
    }

    pub(super) fn refused(bytes: usize, error: io::Error) -> Self {
        let (bytes, limit) = (bytes as u64, MemoryLimit::Refused(error));
        Self { bytes, limit }
    }
}

/// `3.9 MB`.
pub fn format_bytes(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ 1e9.. => format!("{:.1} GB", bytes / 1e9),
        bytes @ 1e6.. => format!("{:.1} MB", bytes / 1e6),
        bytes => format!("{:.0} kB", (bytes / 1e3).ceil()),
    }
}
