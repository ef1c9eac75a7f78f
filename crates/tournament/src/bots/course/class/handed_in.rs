//! Telling which files of a class belong together.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;

use super::archive::{Archive, PackedFile};
use super::contents::{Contents, UnpackError};
use super::exported_name::{ExportedName, Owner, Platform};
use crate::bots::course::submission::{ARCHIVES, Submission, SubmissionError};
use crate::bots::files;
use crate::config::about;

/// A file or a folder at the top of a download, or a match of a pattern.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub name: String,
    pub exported: Option<ExportedName>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    OnDisk(PathBuf),
    /// With their paths within the part. If that is a file, its path is empty.
    InDownload(Vec<PackedFile>),
}

/// All that one student or group has handed in.
#[derive(Clone, Debug)]
pub(super) struct HandedIn {
    /// The earliest first.
    pub parts: Vec<Part>,
}

impl Part {
    pub fn new(name: String, source: Source) -> Self {
        let exported = ExportedName::parse(&name);
        Self {
            name,
            exported,
            source,
        }
    }

    pub fn on_disk(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        Self::new(name, Source::OnDisk(path))
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::OnDisk(path) => Some(path),
            Source::InDownload(_) => None,
        }
    }

    fn is_folder(&self) -> bool {
        match &self.source {
            Source::OnDisk(path) => path.is_dir(),
            Source::InDownload(files) => files.iter().any(|file| !file.path.is_empty()),
        }
    }

    fn is_typed_text(&self) -> bool {
        self.exported.as_ref().is_some_and(|it| it.file.is_none())
    }

    /// Whether it could be a submission by itself.
    pub fn may_hold_agent(&self) -> bool {
        let is = |extensions| files::has_extension(self.name.as_ref(), extensions);
        !self.is_typed_text() && (self.is_folder() || is("py") || is(ARCHIVES))
    }

    /// Where it goes in the student's folder. A number may be the student's own, as in
    /// `weights-1.npy`, so data keeps that name too. Python cannot import such a name.
    fn places(&self) -> Vec<String> {
        let Some(exported) = &self.exported else {
            return vec![if self.is_folder() { "" } else { &self.name }.to_owned()];
        };
        let is_data = !self.may_hold_agent();
        let original = exported.original_file();
        let as_uploaded = exported
            .file
            .clone()
            .filter(|it| is_data && Some(it) != original.as_ref());
        original.into_iter().chain(as_uploaded).collect()
    }
}

impl HandedIn {
    /// Joins the parts of each owner, in the order that they first come.
    pub fn group(parts: Vec<Part>) -> Vec<Self> {
        let (mut all, mut places) = (Vec::<Self>::new(), HashMap::new());
        for part in parts {
            let owner = part.exported.as_ref().map(|it| it.owner.clone());
            let at = owner.map_or(all.len(), |owner| *places.entry(owner).or_insert(all.len()));
            all.resize(all.len().max(at + 1), Self { parts: Vec::new() });
            all[at].parts.push(part);
        }
        for own in &mut all {
            (own.parts).sort_by_key(|part| part.exported.as_ref().map(|it| it.upload));
        }
        all
    }

    /// Files like `hw_2026_17_ada.py` and `hw_2026_18_bob.py` only look like one student's in Canvas.
    /// That never repeats a file's name, and a student's agents have one name or a standard one.
    pub fn only_looks_exported(&self, role: Role) -> bool {
        let exported = |part: &Part| part.exported.clone().filter(|_| part.may_hold_agent());
        let (mut uploaded, mut agents) = (HashSet::new(), HashSet::new());
        for part in &self.parts {
            let Some(name) = exported(part).filter(|it| it.owner.platform == Platform::Canvas)
            else {
                continue;
            };
            if !uploaded.insert(name.file.clone()) {
                return true;
            }
            if part
                .path()
                .is_some_and(|path| Submission::find(path, role).is_ok())
            {
                agents.extend(name.original_file());
            }
        }
        agents.len() > 1
            && !agents
                .iter()
                .any(|name| Submission::is_standard(name, role))
    }

    pub fn owner(&self) -> Option<&Owner> {
        Some(&self.parts.first()?.exported.as_ref()?.owner)
    }

    pub fn has_only_text(&self) -> bool {
        self.parts.iter().all(Part::is_typed_text)
    }

    /// What the names of its files say, for `grades.csv`.
    pub fn columns(&self) -> Vec<(String, String)> {
        let Some(owner) = self.owner() else {
            return Vec::new();
        };
        let mut names = self.parts.iter().flat_map(|part| &part.exported);
        let late = (
            about::LATE,
            if names.any(|it| it.is_late) {
                "yes"
            } else {
                ""
            },
        );
        let columns = match owner.platform {
            Platform::Canvas => vec![(about::CANVAS_ID, &*owner.id), late],
            Platform::AnonymousCanvas => vec![late],
            Platform::Moodle => vec![
                (about::STUDENT, &*owner.name),
                (about::MOODLE_ID, &owner.id),
            ],
        };
        let owned = |(key, text): (&str, &str)| (key.to_owned(), text.to_owned());
        columns.into_iter().map(owned).collect()
    }

    /// Its one file or folder, if that can play where it lies.
    pub fn usable_path(&self, role: Role) -> Option<&Path> {
        let (main, others): (Vec<_>, Vec<_>) =
            self.parts.iter().partition(|it| it.may_hold_agent());
        let [path] = main[..] else { return None };
        let path = path.path()?;
        let is_packed = matches!(
            Submission::find(path, role),
            Err(SubmissionError::Packed { .. })
        );
        let text = files::source_text(path).unwrap_or_default();
        let is_named = |name: String| !name.is_empty() && text.contains(&name);
        let needs_others = others.iter().flat_map(|it| it.places()).any(is_named);
        (!is_packed && !needs_others).then_some(path)
    }

    /// Its files under the names that the student gave them, with any zip unpacked.
    pub fn contents(
        &self,
        mut download: Option<&mut Archive>,
        role: Role,
    ) -> Result<Contents, UnpackError> {
        let mut contents = Contents::default();
        for part in &self.parts {
            for place in part.places() {
                match (&part.source, download.as_deref_mut()) {
                    (Source::OnDisk(path), _) => contents.add_from_disk(path, &place)?,
                    (Source::InDownload(files), archive) => {
                        let archive = archive.expect("its parts came from one");
                        contents.add_from_archive(archive, files, &place)?;
                    }
                }
            }
        }
        contents.unpack_to_agent(role)?;
        Ok(contents)
    }
}
