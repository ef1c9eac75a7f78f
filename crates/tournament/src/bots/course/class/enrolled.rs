//! Giving each student on a roster their submission.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use arena2048_game::options::Options;

use super::candidate::{Candidate, printable};
use super::handed_in::{HandedIn, Part};
use super::{patterns, roster};

/// The students on `roster`, whose paths may be relative to any of `folders`, or name a part of a
/// download. Those of `found` that none of them claims come last.
pub(super) fn join(
    roster: &Path,
    folders: &[PathBuf],
    mut found: Vec<Candidate>,
    options: &mut Options,
) -> Vec<Candidate> {
    let rows = roster::read(roster, |warning| options.warn(warning));
    let rows = rows.map_err(|reason| options.reject("roster", reason));
    let (mut class, mut owners) = (Vec::new(), HashMap::new());
    for row in rows.into_iter().flatten() {
        let path = row.path.replace('\\', "/");
        let mut student = Candidate::new(&row.name, None);
        match locate(&path, folders, &found) {
            Ok(handed_in) => student = Candidate::new(&row.name, Some(handed_in)),
            Err(_) if path.is_empty() => {}
            Err(why) => options.warn(format!(
                "`{}` is missing: {why} {}",
                student.name,
                printable(&path)
            )),
        }
        student.add_columns(row.columns);
        let name = &student.name;
        if let Some(other) = sources(&student)
            .next()
            .and_then(|it| owners.insert(it, name.clone()))
        {
            options.warn(format!(
                "`{other}` and `{name}` have the same path on the roster"
            ));
        }
        class.push(student);
    }

    let claimed = Vec::from_iter(class.iter().flat_map(sources));
    let claimed: HashSet<_> = claimed.iter().flat_map(|path| path.ancestors()).collect();
    found.retain(|other| !sources(other).any(|source| claimed.contains(&*source)));
    for other in &found {
        let name = &other.name;
        options.warn(format!(
            "{name} is not on the roster, and plays under that name"
        ));
    }
    class.append(&mut found);
    class
}

/// The path of each part, or its name within a download.
fn sources(student: &Candidate) -> impl Iterator<Item = PathBuf> {
    let parts = student.handed_in.iter().flat_map(|it| &it.parts);
    let packed = parts.filter(|part| part.path().is_none());
    student
        .paths()
        .chain(packed.map(|part| part.name.clone().into()))
}

/// An error is the start of a sentence that ends in the path.
fn locate(path: &str, folders: &[PathBuf], found: &[Candidate]) -> Result<HandedIn, &'static str> {
    let on_disk = folders.iter().map(|folder| patterns::locate(path, folder));
    let on_disk = on_disk
        .filter(|_| !path.is_empty())
        .find(|it| !it.is_empty());
    let mut matches = HandedIn::group(on_disk.into_iter().flatten().map(Part::on_disk).collect());
    if matches.is_empty() {
        let name = path
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or(path);
        let is_meant = |part: &Part| part.path().is_none() && patterns::fits(name, &part.name);
        let all = found.iter().flat_map(|other| &other.handed_in);
        matches.extend(all.filter(|it| it.parts.iter().any(is_meant)).cloned());
    }
    // `*_1001_*` may match the number of another student's upload too.
    if matches.len() > 1 {
        let numbers = Vec::from_iter(path.split(|c: char| !c.is_ascii_digit()));
        matches.retain(|it| {
            it.owner()
                .is_some_and(|owner| numbers.contains(&&*owner.id))
        });
        if matches.len() != 1 {
            return Err("several submissions match");
        }
    }
    matches.pop().ok_or("there is no")
}
