//! What released versions wrote, which every later one must read. CONTRIBUTING.md says how
//! to change a format; editing a fixture is never the way.

mod config;
mod deals;
mod protocol;
mod runs;
mod tables;
#[cfg(unix)]
mod version_0_2;
mod weights;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Workspace, repository};

fn fixture(name: &str) -> PathBuf {
    repository().join("tests/fixtures/0.1").join(name)
}

/// The contents of each file in `folder`, by its path there.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    let read = |file: &Path| {
        (
            file.strip_prefix(folder).unwrap().to_owned(),
            fs::read(file).unwrap(),
        )
    };
    files.map(|file| read(file.path())).collect()
}

/// A workspace with a copy of the fixture's folder `name`, as `to`.
fn with_copy(name: &str, to: &str) -> Workspace {
    let workspace = Workspace::new();
    for (path, contents) in files_in(&fixture(name)) {
        workspace.write(&format!("{to}/{}", path.display()), contents);
    }
    workspace
}
