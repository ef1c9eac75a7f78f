//! Looking through a bot's folder.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use arena2048_game::options::{CoveredFolder, EntrantFile};
use arena2048_game::random::Digest;
use walkdir::{DirEntry, WalkDir};

use crate::code::{KEPT_CODE, is_version_folder};

/// Our helper for Python bots.
pub(super) const PYTHON_HELPER: &str = "arena2048.py";

/// Keeps the walk quick in a huge folder, such as a home directory.
const MOST_ENTRIES: usize = 20_000;

/// Nothing further into a file than this is searched.
const LONGEST_SOURCE: u64 = 4 << 20;

/// The extensions that count in a bot's folder, where it may well write others, such as logs.
/// Stored fingerprints depend on these two lists, so they must never change.
const CODE: &str = "c cc cjs class cpp cs cxx dll dylib go h hpp hs jar java jl js kt lua mjs php pl \
                    py pyx r rb rs sh so ts wasm";
const WEIGHTS: &str = "bin h5 npy npz onnx pickle pkl pt pth safetensors";

/// The extensions that count only if the command or the code names the file.
const OTHER_CODE: &str = "awk bash clj dart erl ex exe exs lisp ml nim pm ps1 pyd pyz rkt scala scm \
                          swift tcl zsh";
const OTHER_DATA: &str = "cfg ckpt csv dat gguf gz ini joblib json keras ntuple tflite toml tsv txt \
                          yaml yml";

/// The files in `root`, in a fixed order, except those that tools and runs leave there.
pub(super) fn within(root: &Path) -> impl Iterator<Item = PathBuf> {
    walk(root, is_results)
}

fn walk(root: &Path, skips: fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(move |entry| {
        entry.depth() == 0 || !(is_clutter(entry.path()) || skips(entry.path()))
    });
    let paths = entries
        .flatten()
        .take(MOST_ENTRIES)
        .map(DirEntry::into_path);
    paths.filter(|path| path.is_file())
}

/// The first file or folder in `root` that cannot be opened, which `within` passes over in silence.
pub(super) fn first_unreadable(root: &Path) -> Option<(PathBuf, io::Error)> {
    let walk = WalkDir::new(root).into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path()));
    entries.take(MOST_ENTRIES).find_map(|entry| match entry {
        Ok(file) if !file.file_type().is_file() => None,
        Ok(file) => {
            let error = File::open(file.path()).and_then(|mut it| it.read(&mut [0]));
            Some((file.into_path(), error.err()?))
        }
        Err(error) => Some((error.path()?.to_owned(), error.into_io_error()?)),
    })
}

/// Whether a run or `save` wrote this folder, or this file among a bot's own, as with `--out .`.
pub(super) fn is_results(path: &Path) -> bool {
    path.ends_with(KEPT_CODE)
        || is_run_folder(path)
        || is_version_folder(path)
        || (path.ends_with("replays.bin") && path.parent().is_some_and(is_run_folder))
}

/// A bot may have a `run.toml` of its own, so it takes a second file to tell.
pub(super) fn is_run_folder(path: &Path) -> bool {
    let has = |name: &str| path.join(name).is_file();
    (has("run.toml") && (has("entrants.csv") || has(".lock"))) || has(".merging")
}

pub(super) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_made_by_tool = || {
        ["pyvenv.cfg", "CACHEDIR.TAG"]
            .iter()
            .any(|mark| path.join(mark).exists())
    };
    is_clutter_name(&name) || is_made_by_tool()
}

pub(super) fn is_clutter_name(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "__pycache__", "node_modules"].contains(&name)
}

pub(super) fn has_extension(path: &Path, extensions: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions
        .split(' ')
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub(crate) fn is_code(path: &Path) -> bool {
    has_extension(path, CODE) || has_extension(path, OTHER_CODE)
}

/// Whether a file counts for the bot whose folder it lies in.
pub(super) fn is_code_or_weights(path: &Path) -> bool {
    has_extension(path, CODE) || has_extension(path, WEIGHTS)
}

/// Whether a file counts for a bot whose code names it.
pub(crate) fn is_code_or_data(path: &Path) -> bool {
    path.extension().is_some()
        && (is_code(path) || has_extension(path, WEIGHTS) || has_extension(path, OTHER_DATA))
}

/// The start of a file, or `None` if it cannot be read.
pub(super) fn read_start(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut start = File::open(path).ok()?.take(LONGEST_SOURCE);
    start.read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// The text of a script or source file, and `None` for data or machine code. A Java class counts,
/// since it names the classes that it uses.
pub(super) fn source_text(path: &Path) -> Option<String> {
    let may_be_source = is_code(path) || path.extension().is_none();
    let bytes = read_start(may_be_source.then_some(path)?)?;
    let is_text = !bytes.contains(&0) || has_extension(path, "class");
    is_text.then(|| String::from_utf8_lossy(&bytes).into_owned())
}

/// The way from `root` to `file`, written alike on every system. A file outside it goes by its own
/// name alone.
pub(super) fn name_within(root: &Path, file: &Path) -> String {
    let stays_inside = |inner: &&Path| {
        file != root && (inner.components()).all(|part| matches!(part, Component::Normal(_)))
    };
    let inner = file.strip_prefix(root).ok().filter(stays_inside);
    let inner = inner.or(file.file_name().map(Path::new)).unwrap_or(file);
    Vec::from_iter(inner.iter().map(|part| part.to_string_lossy())).join("/")
}

/// Covers the contents of some files, by their digests, and their places in `root`.
pub(super) fn joint_digest<'a>(
    root: &Path,
    files: impl Iterator<Item = (&'a Path, Digest)>,
) -> Digest {
    Digest::of(files.map(|(file, contents)| {
        let name = file.strip_prefix(root).unwrap_or(file).to_string_lossy();
        Digest::of([name.as_bytes(), contents.as_ref()])
    }))
}

/// The digest that release 0.1 gave `folder`, which took the results in it for part of the bot.
/// `was_there` says which of those it saw.
pub(crate) fn digest_with_results(
    folder: &CoveredFolder,
    was_there: &dyn Fn(&Path) -> bool,
) -> Digest {
    let is_result =
        |file: &Path| (file.ancestors().take_while(|up| *up != folder.path)).any(is_results);
    let paths = walk(&folder.path, |path| path.ends_with(KEPT_CODE));
    let paths = paths.filter(|file| (folder.counts)(file) && (!is_result(file) || was_there(file)));
    let paths = Vec::from_iter(paths);
    let files = (paths.iter()).map(|file| (&**file, EntrantFile::digest_of(file)));
    joint_digest(&folder.path, files)
}

/// The folders in `root` that hold the results of a run, or a Git history.
pub(super) fn results_and_history(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let walk = WalkDir::new(root).into_iter().filter_entry(|entry| {
        let path = entry.path();
        let is_found =
            path.ends_with(".git") || path.ends_with(KEPT_CODE) || path.join("run.toml").is_file();
        found.extend(is_found.then(|| path.to_owned()));
        entry.file_type().is_dir() && !is_found && (entry.depth() == 0 || !is_clutter(path))
    });
    walk.take(MOST_ENTRIES).for_each(drop);
    found
}
