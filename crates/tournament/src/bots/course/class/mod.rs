//! Expanding `path` and `roster` into a member for each student.
//!
//! A `download` or one of the `patterns` gives parts, which are grouped by who has `handed_in` them.
//! Each group is a `candidate`, whom a `roster` may name. What cannot play where it lies is gathered
//! as `contents`, and saved in a folder of its own.

mod archive;
mod candidate;
mod contents;
mod download;
mod enrolled;
mod exported_name;
mod gradescope;
mod handed_in;
mod patterns;
mod roster;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::options::{Entry, Options, Problem, Value};
use candidate::{Candidate, Unpacker, printable};
use download::Download;
use handed_in::{HandedIn, Part};

use crate::config::Absence;
use crate::kinds::Member;
use crate::text::composed;

pub(super) const PATH_HELP: &str = "a download from Canvas, Moodle or Gradescope; one submission's \
                                    folder, file or zip; or a pattern with * for several";
pub(super) const ROSTER_HELP: &str =
    "a CSV with the columns name and path, which names the entrants";

pub(super) fn members(role: Role, options: &mut Options) -> Vec<Member> {
    let pattern = (options.given("path").is_some()).then(|| options.text("path", "", PATH_HELP));
    let folder = options.folder_of("path");
    let roster = options.path("roster", ROSTER_HELP);
    let starter = options.path("starter", "");
    if pattern.is_none() && options.given("roster").is_none() {
        options.reject("path", "it is required, unless there is a `roster`");
    }
    let mut unpacker = Unpacker {
        role,
        download: None,
        into: folder.join(contents::UNPACKED),
    };

    // The folders that are the whole class's, and no one student's.
    let mut common = vec![folder.clone()];
    let single = pattern
        .as_ref()
        .map(|it| folder.join(it))
        .filter(|path| path.exists());
    let mut class = match (single, &pattern) {
        // A roster's paths may be relative to it.
        (Some(path), _) if roster.is_some() && path.is_dir() => {
            common.extend(path.canonicalize());
            Vec::new()
        }
        (Some(path), _) => match open_download(&path, options) {
            Some(download) if !download.is_one_entry() => {
                options.keep_secret(&path);
                from_download(download, &mut unpacker, options)
            }
            _ if roster.is_some() => Vec::new(),
            lone => return Vec::from_iter(only_member(path, lone, &mut unpacker, options)),
        },
        (None, Some(pattern)) => {
            let mut paths = patterns::matches(pattern, &folder, options);
            paths.retain(|path| starter.is_none() || path.canonicalize().ok() != starter);
            let found = from_matches(paths, pattern, &folder, role, options);
            common.extend(folder_of_all(&found, pattern));
            found
        }
        (None, None) => Vec::new(),
    };
    if let Some(roster) = roster {
        options.keep_secret(&roster);
        common.splice(0..0, roster.parent().map(Path::to_owned));
        class = enrolled::join(&roster, &common, class, options);
    }
    make_names_distinct(&mut class, &folder);
    give_own_options(&mut class, options);

    common.extend(class.iter().flat_map(Candidate::paths));
    let member = |student: Candidate| {
        let path = unpacker.path_for(&student, options);
        if let Err(absence @ (Absence::OnlyText | Absence::Refused(_))) = &path {
            options.warn(format!("`{}` gets no grade: {absence}", student.name));
        }
        student.into_member(path, &common)
    };
    class.into_iter().map(member).collect()
}

fn open_download(path: &Path, options: &mut Options) -> Option<Download> {
    // Only one submission has an `agent`, as each has in the record of a run.
    let is_one_submission = options.given("agent").is_some() && path.is_dir();
    let opened = Download::open(Some(path).filter(|_| !is_one_submission)?);
    opened.map_err(|error| options.reject("path", error)).ok()?
}

/// `download` is `Some` if the folder holds one file that a platform has named.
fn only_member(
    path: PathBuf,
    download: Option<Download>,
    unpacker: &mut Unpacker,
    options: &mut Options,
) -> Option<Member> {
    let mut part = Part::on_disk(path.clone());
    part.exported = None;
    let is_archive = part.may_hold_agent();
    let mut student = Candidate::new(&name_of(&path), Some(HandedIn { parts: vec![part] }));
    student.add_columns(download.map_or(Vec::new(), |it| HandedIn { parts: it.parts }.columns()));
    let usable = if is_archive {
        unpacker.path_for(&student, options)
    } else {
        Ok(path)
    };
    if let Err(absence) = &usable {
        if options.checked_mut().problems.is_empty() {
            options.reject("path", absence);
        }
        return None;
    }
    // Its neighbours may be anything.
    let around = Vec::from_iter(usable.iter().flat_map(|it| it.parent()).map(Path::to_owned));
    Some(Member {
        is_only: true,
        ..student.into_member(usable, &around)
    })
}

fn from_download(
    mut download: Download,
    unpacker: &mut Unpacker,
    options: &mut Options,
) -> Vec<Candidate> {
    for path in download.left_out {
        options.warn(format!(
            "{} is left out: it leads out of the download",
            printable(&path)
        ));
    }
    unpacker.download = download.archive;
    let candidate = |handed_in: HandedIn| {
        let submitters = download.submitters.remove(&handed_in.parts[0].name);
        let name = match (&submitters, handed_in.owner()) {
            (Some(submitters), _) => submitters.entrant_name.clone(),
            (None, Some(owner)) => owner.entrant_name(),
            (None, None) => handed_in.parts[0].name.clone(),
        };
        let mut student = Candidate::new(&name, Some(handed_in));
        student.add_columns(submitters.map_or(Vec::new(), |it| it.columns));
        student.may_stay = false;
        student
    };
    let groups = without_strays(HandedIn::group(download.parts), options);
    groups.into_iter().map(candidate).collect()
}

/// A match that plays where it lies is named after itself.
fn from_matches(
    paths: Vec<PathBuf>,
    pattern: &str,
    folder: &Path,
    role: Role,
    options: &mut Options,
) -> Vec<Candidate> {
    let mut parts = Vec::from_iter(paths.into_iter().map(Part::on_disk));
    if (HandedIn::group(parts.clone()).iter()).any(|it| it.only_looks_exported(role)) {
        parts.iter_mut().for_each(|part| part.exported = None);
    }
    let groups = without_strays(HandedIn::group(parts), options);
    if groups.is_empty()
        && options.given("roster").is_none()
        && options.checked_mut().problems.is_empty()
    {
        let place = folder.join(pattern);
        options.reject(
            "path",
            format!("no folder or Python file matches {}", place.display()),
        );
    }
    let candidate = |handed_in: HandedIn| {
        let name = match (handed_in.usable_path(role), handed_in.owner()) {
            (None, Some(owner)) => owner.entrant_name(),
            (usable, _) => {
                let path = usable.or(handed_in.parts[0].path()).unwrap_or(folder);
                // `PlayerAI.py` in each student's folder is known by the folder.
                name_of(
                    path.parent()
                        .filter(|_| is_named_exactly(path, pattern))
                        .unwrap_or(path),
                )
            }
        };
        Candidate::new(&name, Some(handed_in))
    };
    groups.into_iter().map(candidate).collect()
}

fn without_strays(mut groups: Vec<HandedIn>, options: &mut Options) -> Vec<HandedIn> {
    let is_stray = |group: &mut HandedIn| {
        let part = &group.parts[0];
        let can_be_recorded = part
            .path()
            .is_none_or(|it| it.to_str().is_some() && it.exists());
        group.owner().is_none() && !(part.may_hold_agent() && can_be_recorded)
    };
    for stray in groups.extract_if(.., is_stray) {
        let name = printable(&stray.parts[0].name);
        options.warn(format!(
            "{name} is left out: it is not a folder or Python file with a name in UTF-8"
        ));
    }
    groups
}

/// The folder that every match lies in, unless that is one student's.
fn folder_of_all(found: &[Candidate], pattern: &str) -> Option<PathBuf> {
    let parts = found
        .iter()
        .flat_map(|it| &it.handed_in)
        .flat_map(|it| &it.parts);
    let mut paths = parts.flat_map(Part::path).peekable();
    let folder = paths.peek()?.parent()?;
    let holds_all = paths.all(|it| it.parent() == Some(folder) && !is_named_exactly(it, pattern));
    folder.canonicalize().ok().filter(|_| holds_all)
}

/// Whether the last part of `pattern` is this very name, with no `*` in it.
fn is_named_exactly(path: &Path, pattern: &str) -> bool {
    Path::new(pattern).file_name() == path.file_name()
}

/// A name that is taken gives way to the path.
fn make_names_distinct(class: &mut [Candidate], folder: &Path) {
    let mut names = HashSet::new();
    for student in class.iter_mut().filter(|it| !names.insert(it.name.clone())) {
        if let Some(part) = student.handed_in.as_ref().map(|it| &it.parts[0]) {
            let path = part.path().unwrap_or(part.name.as_ref());
            student.name = printable(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy());
        }
    }
}

/// Reads `students`: for each name, a table of that student's own options.
pub(super) fn read_students(options: &mut Options) -> Vec<Entry> {
    let is_table = |entry: &Entry| matches!(entry.setting.value, Value::Table(_));
    let read = |value: &Value| match value {
        Value::Table(all) if all.iter().all(is_table) => Some((all.clone(), value.clone())),
        _ => None,
    };
    let expected = "a table like { \"ada_1004\".python = \"python2.7\" }";
    let help = "the options in which some students differ, by their names";
    options
        .custom("students", expected, None, help, read)
        .unwrap_or_default()
}

fn give_own_options(class: &mut [Candidate], options: &mut Options) {
    // The table's own `name` goes before each student's.
    let prefix = options
        .given("name")
        .map_or(String::new(), |it| format!("{} ", it.value));
    for entry in read_students(options) {
        let name = composed(entry.key.strip_prefix(&prefix).unwrap_or(&entry.key));
        let is_meant = |it: &&mut Candidate| composed(&it.name) == name;
        let (Some(student), Value::Table(own)) =
            (class.iter_mut().find(is_meant), entry.setting.value)
        else {
            let problem = Problem::new(
                &entry.key_place,
                format!("no student is named `{}`", entry.key),
            );
            options.report(problem.suggest(
                &entry.key,
                &Vec::from_iter(class.iter().map(|it| &*it.name)),
            ));
            continue;
        };
        let folder = options.folder_of("students");
        let mut own_options = Options::new(own, entry.key_place).in_folder(Some(&folder));
        if let Some(path) = own_options.path("path", "") {
            let mut part = Part::on_disk(path);
            part.exported = None;
            (student.handed_in, student.may_stay) = (Some(HandedIn { parts: vec![part] }), true);
        }
        let checked = own_options.finish();
        options.checked_mut().problems.extend(checked.problems);
        student.options = checked.unread;
    }
}

fn name_of(path: &Path) -> String {
    // A path such as `.` has its name only once it is made absolute.
    let absolute = path
        .canonicalize()
        .ok()
        .filter(|_| path.file_name().is_none());
    let path = absolute.as_deref().unwrap_or(path);
    let name = if path.is_dir() {
        path.file_name()
    } else {
        path.file_stem()
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}
