//! What the targets share.

pub mod inside;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use arena2048::Registry;
use tempfile::TempDir;

pub static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::builtin);

pub fn fixture(name: &str) -> PathBuf {
    Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/fixtures/0.1"
    ))
    .join(name)
}

/// A scratch folder with all that the fixture's folder holds.
pub fn copy_of(name: &str) -> TempDir {
    let (from, to) = (fixture(name), TempDir::new().unwrap());
    for file in files_in(&from) {
        let copy = to.path().join(file.strip_prefix(&from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    to
}

pub fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files_in(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Checking a config reads the files that it names, which must be none but ours.
pub fn may_name_outside(input: &[u8]) -> bool {
    // Zeros aside, UTF-16 reads like ASCII.
    let bytes: Vec<_> = [b' ']
        .iter()
        .chain(input)
        .filter(|&&byte| byte != 0)
        .collect();
    bytes.windows(2).any(|pair| match (*pair[0], *pair[1]) {
        (b'.', b'.') | (b'\\', b'u' | b'U' | b'x') => true,
        (before, b'/' | b'\\') => !before.is_ascii_alphanumeric(),
        _ => false,
    })
}

/// Words an error as the program would, since that too works on the input.
pub fn shown<T>(result: Result<T, impl ToString>) -> Option<T> {
    result
        .map_err(|error| assert!(!error.to_string().is_empty()))
        .ok()
}
