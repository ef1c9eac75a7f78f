//! Looking through a bot's folder.

use std::fs::File;
use std::path::{Path, PathBuf};

use arena2048_game::random::Digest;
use walkdir::{DirEntry, WalkDir};

/// Keeps the walk quick in a huge folder, such as a home directory.
const MOST_ENTRIES: usize = 20_000;

/// The extensions of code and weights. A bot may well write other files, such as logs, as it plays.
const CODE: &str = "bin c cc cjs class cpp cs cxx dll dylib go h h5 hpp hs jar java jl js kt lua mjs \
                    npy npz onnx php pickle pkl pl pt pth py pyx r rb rs safetensors sh so ts wasm";

/// The files in `root`, in a fixed order, except those that tools leave there.
pub(super) fn within(root: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path()));
    let paths = entries
        .flatten()
        .take(MOST_ENTRIES)
        .map(DirEntry::into_path);
    paths.filter(|path| path.is_file())
}

pub(super) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_made_by_tool = || {
        ["pyvenv.cfg", "CACHEDIR.TAG"]
            .iter()
            .any(|mark| path.join(mark).exists())
    };
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "node_modules"].contains(&&*name)
        || is_made_by_tool()
}

pub(super) fn has_extension(path: &Path, extensions: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions
        .split(' ')
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Covers a file, or the code and weights in a folder, wherever that lies.
pub(super) fn digest(root: &Path) -> Digest {
    digest_of(
        root,
        within(root).filter(|file| file == root || has_extension(file, CODE)),
    )
}

/// Covers the contents of `files`, and their places in `root`.
pub(super) fn digest_of(root: &Path, files: impl Iterator<Item = PathBuf>) -> Digest {
    Digest::of(files.map(|file| {
        let name = file.strip_prefix(root).unwrap_or(&file).to_string_lossy();
        // A file that cannot be read is no help to the bot either.
        let contents = File::open(&file).and_then(Digest::of_reader);
        let contents = contents.unwrap_or(Digest::of([""]));
        Digest::of([name.as_bytes(), contents.as_ref()])
    }))
}

/// The folders in `root` that hold the results of a run, or a Git history.
pub(super) fn results_and_history(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let walk = WalkDir::new(root).into_iter().filter_entry(|entry| {
        let path = entry.path();
        let is_found = path.ends_with(".git") || path.join("run.toml").is_file();
        found.extend(is_found.then(|| path.to_owned()));
        entry.file_type().is_dir() && !is_found && (entry.depth() == 0 || !is_clutter(path))
    });
    walk.take(MOST_ENTRIES).for_each(drop);
    found
}
