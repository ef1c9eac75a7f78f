//! One student, from what was handed in to the keys of an entrant.

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::options::{Entry, Options, Value, is_unprintable, same_word};

use super::archive::Archive;
use super::contents::UnpackError;
use super::handed_in::HandedIn;
use crate::bots::course::submission::{Submission, SubmissionError};
use crate::config::Absence;
use crate::kinds::Member;

/// Columns of a roster that set an option for one student.
const OPTION_COLUMNS: [&str; 3] = ["agent", "flavour", "python"];

pub(super) struct Candidate {
    pub name: String,
    pub handed_in: Option<HandedIn>,
    /// Whether it may play where it lies. Nothing in a download does, so that it is the same
    /// entrant whether or not that was unpacked.
    pub may_stay: bool,
    pub columns: Vec<(String, String)>,
    /// From `students`.
    pub options: Vec<Entry>,
}

/// Gives each student a file or a folder to play from.
pub(super) struct Unpacker {
    pub role: Role,
    pub download: Option<Archive>,
    pub into: PathBuf,
}

impl Unpacker {
    pub fn path_for(
        &mut self,
        student: &Candidate,
        options: &mut Options,
    ) -> Result<PathBuf, Absence> {
        let handed_in = student.handed_in.as_ref().ok_or(Absence::Nothing)?;
        let usable = handed_in
            .usable_path(self.role)
            .filter(|_| student.may_stay);
        if let Some(path) = usable.and_then(|path| path.canonicalize().ok()) {
            return Ok(path);
        } else if handed_in.has_only_text() {
            return Err(Absence::OnlyText);
        }
        let originals = handed_in.parts.iter().flat_map(|part| part.path());
        originals
            .chain([&*self.into])
            .for_each(|path| options.keep_secret(path));
        let contents = handed_in.contents(self.download.as_mut(), self.role);
        let saved = contents.and_then(|contents| contents.save(&self.into, &student.name));
        let folder = saved.map_err(|error| match error {
            UnpackError::Refused(reason) => Absence::Refused(printable(&reason.to_string())),
            trouble => {
                // One error says it for the whole class.
                if options.checked_mut().problems.is_empty() {
                    options.reject("path", trouble);
                }
                Absence::Nothing
            }
        })?;
        // A person may well find the agent where we cannot, so a 0 could be wrong.
        let has_agent_option = options.given("agent").is_some()
            || student.options.iter().any(|it| it.key == "agent")
            || student
                .columns
                .iter()
                .any(|it| same_word("agent", &it.0) && !it.1.is_empty());
        match Submission::find(&folder, self.role) {
            Err(doubt @ (SubmissionError::Ambiguous(_) | SubmissionError::NotPython(_)))
                if !has_agent_option =>
            {
                Err(Absence::Refused(printable(&doubt.to_string())))
            }
            _ => Ok(folder),
        }
    }
}

impl Candidate {
    pub fn new(name: &str, handed_in: Option<HandedIn>) -> Self {
        Self {
            name: printable(name),
            columns: handed_in.iter().flat_map(HandedIn::columns).collect(),
            handed_in,
            may_stay: true,
            options: Vec::new(),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let parts = self.handed_in.iter().flat_map(|it| &it.parts);
        parts.flat_map(|part| part.path()?.canonicalize().ok())
    }

    /// Puts `columns` first, in place of any of the same heading.
    pub fn add_columns(&mut self, columns: Vec<(String, String)>) {
        let is_replaced = |own: &str| columns.iter().any(|(heading, _)| same_word(own, heading));
        self.columns.retain(|(own, _)| !is_replaced(own));
        self.columns.splice(..0, columns);
    }

    /// A file brings its folder along, unless that holds another of `all_paths`.
    pub fn into_member(self, path: Result<PathBuf, Absence>, all_paths: &[PathBuf]) -> Member {
        let mut entries = match &path {
            Ok(path) => keys_for(path, all_paths),
            Err(absence) => Vec::from_iter(absence.to_entry()),
        };
        let (mut about, mut own) = (Vec::new(), Vec::new());
        for (heading, text) in self.columns {
            match OPTION_COLUMNS.iter().find(|key| same_word(key, &heading)) {
                None => about.push(Entry::new(heading, Value::Text(text))),
                Some(_) if text.is_empty() => {}
                Some(&key) => own.push(Entry::new(key, Value::Text(text))),
            }
        }
        entries.extend((!about.is_empty()).then(|| Entry::new("about", Value::Table(about))));
        for entry in own.into_iter().chain(self.options).filter(|_| path.is_ok()) {
            entries.retain(|earlier| earlier.key != entry.key);
            entries.push(entry);
        }
        Member {
            name: self.name,
            entries,
            is_only: false,
            is_missing: path.is_err(),
        }
    }
}

fn keys_for(path: &Path, all_paths: &[PathBuf]) -> Vec<Entry> {
    let is_own = |folder: &&Path| {
        let mut others = all_paths.iter().filter(|other| *other != path);
        path.is_file() && !others.any(|other| other.starts_with(folder))
    };
    let folder = path.parent().filter(is_own);
    let file = folder.and(path.file_name()).map(Path::new);
    let agent = file.map(|file| Entry::new("agent", Value::path(file)));
    let path = Entry::new("path", Value::path(folder.unwrap_or(path)));
    [path].into_iter().chain(agent).collect()
}

/// One odd name must not stop a whole class.
pub(super) fn printable(name: &str) -> String {
    name.replace(is_unprintable, " ").trim().to_owned()
}
