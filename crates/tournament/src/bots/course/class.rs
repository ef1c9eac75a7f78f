//! Expanding `path = "submissions/*"` and `roster` into a member for each student.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use arena2048_game::options::{Entry, Options, Value, same_word};

use super::roster::{self, RosterRow};
use super::submission::ARCHIVES;
use crate::bots::files;
use crate::code::KEPT_CODE;
use crate::kinds::Member;

pub(super) const PATH_HELP: &str =
    "a submission's folder or file; with a *, one entrant for each match";
pub(super) const ROSTER_HELP: &str =
    "a CSV with the columns name and path, which names the entrants";

/// Columns of a roster that set an option for one student.
const OPTION_COLUMNS: [&str; 3] = ["agent", "flavour", "python"];

/// A member whose keys are not worked out yet.
struct Candidate {
    name: String,
    /// `None` if nothing was handed in.
    path: Option<PathBuf>,
    columns: Vec<(String, String)>,
}

pub(super) fn members(options: &mut Options) -> Vec<Member> {
    let pattern = options
        .given("path")
        .is_some()
        .then(|| options.text("path", "", PATH_HELP));
    let folder = options.folder_of("path");
    let roster = options.path("roster", ROSTER_HELP);
    let starter = options.path("starter", "");
    if pattern.is_none() && options.given("roster").is_none() {
        options.reject("path", "it is required, unless there is a `roster`");
    }

    let single = pattern
        .as_ref()
        .map(|pattern| folder.join(pattern))
        .filter(|path| path.exists());
    if let (Some(path), None) = (&single, &roster) {
        return vec![Member {
            name: name_of(path),
            entries: vec![Entry::new("path", Value::path(path))],
            is_only: true,
            is_missing: false,
        }];
    }
    let mut found = match &pattern {
        Some(pattern) if single.is_none() => matches(pattern, &folder, options),
        _ => Vec::new(),
    };
    found.retain(|path| real(path) != starter);

    // The folders that are the whole class's, and no one student's.
    let mut common = vec![folder.clone()];
    common.extend(single.as_deref().and_then(real));
    let holds_all = |up: &&Path| {
        let lies_in =
            |path: &PathBuf| path.parent() == Some(up) && !is_named_exactly(path, &pattern);
        found.iter().all(lies_in)
    };
    let class_folder = found.first().and_then(|path| path.parent());
    common.extend(class_folder.filter(holds_all).and_then(real));

    let mut class = Vec::new();
    if let Some(roster) = roster {
        options.keep_secret(&roster);
        common.splice(0..0, roster.parent().map(Path::to_owned));
        class = students_on(&roster, &common, options);
        found.retain(|path| {
            let mut claimed = class.iter().filter_map(|student| student.path.as_ref());
            !real(path).is_some_and(|path| claimed.any(|claimed| claimed.starts_with(&path)))
        });
        for path in &found {
            options.warn(format!(
                "{} is not on the roster, and plays under that name",
                name_of(path)
            ));
        }
    }

    let mut names: HashSet<_> = class.iter().map(|student| student.name.clone()).collect();
    for path in found {
        // `PlayerAI.py` in each student's folder is known by the folder.
        let parent = path.parent().filter(|_| is_named_exactly(&path, &pattern));
        let mut name = name_of(parent.unwrap_or(&path));
        if !names.insert(name.clone()) {
            let inner = path.strip_prefix(&folder).unwrap_or(&path);
            name = printable(&inner.to_string_lossy());
        }
        class.push(Candidate {
            name,
            path: real(&path),
            columns: Vec::new(),
        });
    }

    common.extend(class.iter().filter_map(|student| student.path.clone()));
    let member = |candidate: Candidate| candidate.into_member(&common);
    class.into_iter().map(member).collect()
}

/// Whether the last part of `pattern` is this very name, with no `*` in it.
fn is_named_exactly(path: &Path, pattern: &Option<String>) -> bool {
    let last = pattern
        .as_ref()
        .and_then(|text| Path::new(text).file_name());
    last == path.file_name()
}

/// The students on `roster`, whose paths may be relative to any of `folders`.
fn students_on(roster: &Path, folders: &[PathBuf], options: &mut Options) -> Vec<Candidate> {
    let students = roster::read(roster, |warning| options.warn(warning));
    let students = students.map_err(|reason| options.reject("roster", reason));
    let mut owners = HashMap::new();
    let candidate = |student: RosterRow| {
        let (name, path) = (printable(&student.name), locate(&student, folders));
        match &path {
            Some(path) => {
                if let Some(other) = owners.insert(path.clone(), name.clone()) {
                    options.warn(format!(
                        "`{other}` and `{name}` have the same path on the roster"
                    ));
                }
            }
            None if student.path.is_empty() => {}
            None => options.warn(format!(
                "`{name}` is missing: there is no {}",
                printable(&student.path)
            )),
        }
        let columns = student.columns;
        Candidate {
            name,
            path,
            columns,
        }
    };
    students.into_iter().flatten().map(candidate).collect()
}

impl Candidate {
    /// A file brings its folder along, unless that holds another of `all_paths`.
    fn into_member(self, all_paths: &[PathBuf]) -> Member {
        let mut entries = Vec::new();
        if let Some(path) = &self.path {
            let is_own = |folder: &&Path| {
                let mut others = all_paths.iter().filter(|other| *other != path);
                path.is_file() && !others.any(|other| other.starts_with(folder))
            };
            let folder = path.parent().filter(is_own);
            entries.push(Entry::new("path", Value::path(folder.unwrap_or(path))));
            let file = folder.and(path.file_name()).map(Path::new);
            entries.extend(file.map(|file| Entry::new("agent", Value::path(file))));
        }

        let mut about = Vec::new();
        for (heading, text) in self.columns {
            match OPTION_COLUMNS.iter().find(|key| same_word(key, &heading)) {
                None => about.push(Entry::new(heading, Value::Text(text))),
                Some(_) if text.is_empty() || self.path.is_none() => {}
                Some(&key) => {
                    entries.retain(|entry| entry.key != key);
                    entries.push(Entry::new(key, Value::Text(text)));
                }
            }
        }
        if !about.is_empty() {
            entries.push(Entry::new("about", Value::Table(about)));
        }
        Member {
            name: self.name,
            entries,
            is_only: false,
            is_missing: self.path.is_none(),
        }
    }
}

/// The folders, Python files and archives that `pattern` matches.
fn matches(pattern: &str, folder: &Path, options: &mut Options) -> Vec<PathBuf> {
    let base = glob::Pattern::escape(&folder.to_string_lossy());
    // `**/PlayerAI.py` matches the copies that runs keep, which count only if it asks for them.
    let is_kept_copy = |path: &Path| {
        let inner = path.strip_prefix(folder).unwrap_or(path);
        !pattern.contains(KEPT_CODE) && inner.iter().any(|part| part == KEPT_CODE)
    };
    let paths = match glob::glob(&Path::new(&base).join(pattern).to_string_lossy()) {
        Ok(paths) => paths
            .flatten()
            .filter(|path| !files::is_clutter(path) && !holds_results(path) && !is_kept_copy(path)),
        Err(error) => {
            options.reject("path", format!("not a valid pattern: {}", error.msg));
            return Vec::new();
        }
    };
    let is_submission = |path: &PathBuf| {
        let is_packed = files::has_extension(path, ARCHIVES) && !path.with_extension("").is_dir();
        let can_be_recorded = path.to_str().is_some() && path.exists();
        can_be_recorded && (path.is_dir() || files::has_extension(path, "py") || is_packed)
    };
    let (found, others): (Vec<_>, Vec<_>) = paths.partition(is_submission);
    for path in others
        .iter()
        .filter(|path| !files::has_extension(path, ARCHIVES))
    {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        options.warn(format!(
            "{name} is left out: it is not a folder or Python file with a name in UTF-8"
        ));
    }
    if found.is_empty() && options.given("roster").is_none() {
        let place = folder.join(pattern);
        options.reject(
            "path",
            format!("no folder or Python file matches {}", place.display()),
        );
    }
    found
}

fn locate(student: &RosterRow, folders: &[PathBuf]) -> Option<PathBuf> {
    let path = Some(student.path.replace('\\', "/")).filter(|path| !path.is_empty())?;
    folders.iter().find_map(|folder| real(&folder.join(&path)))
}

/// `path = "*"` matches the arena's own folders too.
fn holds_results(path: &Path) -> bool {
    let looks_so = path.ends_with("results") || path.join("run.toml").is_file();
    looks_so && !files::within(path).any(|file| files::has_extension(&file, "py"))
}

fn real(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

fn name_of(path: &Path) -> String {
    // A path such as `.` has its name only once it is made absolute.
    let absolute = real(path).filter(|_| path.file_name().is_none());
    let path = absolute.as_deref().unwrap_or(path);
    let name = if path.is_dir() {
        path.file_name()
    } else {
        path.file_stem()
    };
    printable(&name.unwrap_or_default().to_string_lossy())
}

/// One odd name must not stop a whole class.
fn printable(name: &str) -> String {
    name.replace(arena2048_game::options::is_unprintable, " ")
        .trim()
        .to_owned()
}
