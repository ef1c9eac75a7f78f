//! Finding the files that `path`, or a row of the roster, stands for.

use std::fs;
use std::path::{Path, PathBuf};

use arena2048_game::options::Options;

use crate::bots::course::submission::ARCHIVES;
use crate::bots::files;
use crate::code::KEPT_CODE;
use crate::text::composed;

/// What `pattern` matches in `folder`, apart from what tools and runs have left there.
pub(super) fn matches(pattern: &str, folder: &Path, options: &mut Options) -> Vec<PathBuf> {
    let base = glob::Pattern::escape(&folder.to_string_lossy());
    // `**/PlayerAI.py` matches the copies that we keep, which count only if it asks for them.
    let is_our_copy = |path: &Path| {
        let inner = path.strip_prefix(folder).unwrap_or(path);
        let lies_in = |name| !pattern.contains(name) && inner.iter().any(|part| part == name);
        lies_in(KEPT_CODE) || lies_in(super::contents::UNPACKED)
    };
    let is_unpacked_beside =
        |path: &Path| files::has_extension(path, ARCHIVES) && path.with_extension("").is_dir();
    let is_left_out = |path: &Path| {
        files::is_clutter(path)
            || holds_results(path)
            || is_our_copy(path)
            || is_unpacked_beside(path)
    };
    match glob::glob(&Path::new(&base).join(pattern).to_string_lossy()) {
        Ok(paths) => paths.flatten().filter(|path| !is_left_out(path)).collect(),
        Err(error) => {
            options.reject("path", format!("not a valid pattern: {}", error.msg));
            Vec::new()
        }
    }
}

/// `path = "*"` matches the arena's own folders too.
fn holds_results(path: &Path) -> bool {
    let looks_so = path.ends_with("results") || path.join("run.toml").is_file();
    looks_so && !files::within(path).any(|file| files::has_extension(&file, "py"))
}

/// What a roster's `path` leads to from `folder`.
pub(super) fn locate(path: &str, folder: &Path) -> Vec<PathBuf> {
    let within = |folder: &PathBuf, wanted: &Path| {
        if folder.join(wanted).exists() {
            return vec![folder.join(wanted)];
        }
        let (wanted, entries) = (
            wanted.to_string_lossy(),
            fs::read_dir(folder).into_iter().flatten(),
        );
        let entries = entries
            .flatten()
            .filter(|it| fits(&wanted, &it.file_name().to_string_lossy()));
        let mut found = Vec::from_iter(
            entries
                .map(|it| it.path())
                .filter(|it| !files::is_clutter(it)),
        );
        found.sort();
        found
    };
    Path::new(path)
        .iter()
        .fold(vec![folder.to_owned()], |folders, name| {
            folders
                .iter()
                .flat_map(|it| within(it, name.as_ref()))
                .collect()
        })
}

/// Whether `name` is `wanted`, where `*` is any text. A Mac stores an accent apart from its letter.
pub(super) fn fits(wanted: &str, name: &str) -> bool {
    let pattern = glob::Pattern::escape(&composed(wanted)).replace("[*]", "*");
    glob::Pattern::new(&pattern).is_ok_and(|pattern| pattern.matches(&composed(name)))
}
