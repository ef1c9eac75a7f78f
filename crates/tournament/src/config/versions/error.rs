//! Why a version cannot be saved or played.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum VersionError {
    #[error(
        "expected a version of up to 50 letters, digits, dots, - and _, like v1 or 2.0-corner, found {0:?}"
    )]
    BadLabel(String),
    #[error("`{name}` has no version `{version}`; {help}")]
    Unknown {
        name: String,
        version: String,
        help: String,
    },
    #[error(
        "`{title}` is saved already, with other code or options; choose another version, or delete {} first",
        folder.display()
    )]
    Taken { title: String, folder: PathBuf },
    #[error(
        "{} has changed since it was saved: {}; undo that, or delete the folder",
        .0.display(), .1
    )]
    Edited(PathBuf, String),
    #[error("cannot read {}: {}; undo any edit to it, or delete its folder", .0.display(), .1)]
    Damaged(PathBuf, String),
    #[error(
        "{} is in format {}, newer than this program's {}; upgrade arena2048",
        .0.display(), .1, super::FORMAT
    )]
    Newer(PathBuf, i64),
    #[error("cannot save in {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}
