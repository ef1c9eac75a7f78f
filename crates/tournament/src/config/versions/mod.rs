//! Saved versions of a Player. Each is a folder like `versions/snake@v1`, with a copy of the code,
//! and the entrant's table that plays it.

mod contents;
mod error;
mod save;

use std::path::{Path, PathBuf};
use std::{env, fs};

use arena2048_game::options::{Entry, Place, Value, suggestion};
pub(super) use contents::is_saved_program;
pub use error::VersionError;
pub use save::Saved;
use serde::{Deserialize, Serialize};

use super::{RUN_FILE, toml_text};
use crate::bots::{is_code, named_by_whole_path};
use crate::code::{KeptCode, VERSION_FILE};

const FOLDER: &str = "versions";
const FORMAT: u32 = 1;

/// The versions beside one config.
#[derive(Clone, Debug)]
pub struct Versions {
    folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct SavedVersion {
    pub folder: PathBuf,
    file: VersionFile,
}

/// The fields are the keys of `version.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct VersionFile {
    format: u32,
    name: String,
    version: String,
    /// A bot's versions are numbered in the order that they were saved.
    number: u32,
    /// The keys of `entrant` whose paths are relative to the copy of the code.
    path_keys: Vec<String>,
    entrant: toml::Table,
}

impl Versions {
    /// Those beside a config `file`. With none, or the record of a run, those in the current folder.
    pub fn beside(file: Option<&Path>) -> Self {
        let parent = file
            .filter(|file| !file.ends_with(RUN_FILE))
            .and_then(Path::parent);
        let (parent, here) = (parent.unwrap_or(Path::new("")), env::current_dir());
        let shorter = here.ok().and_then(|here| parent.strip_prefix(here).ok());
        let folder = shorter.unwrap_or(parent).join(FOLDER);
        Self { folder }
    }

    /// The versions of `name`, or of every bot, in the order that they were saved.
    pub fn list(&self, name: Option<&str>) -> Result<Vec<SavedVersion>, VersionError> {
        let start = name.map(save::start_of_folder_name).unwrap_or_default();
        let mut found = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let title = entry.file_name().to_string_lossy().into_owned();
            let is_draft = title.starts_with('.');
            if title.starts_with(&start) && !is_draft && entry.path().join(VERSION_FILE).exists() {
                found.push(SavedVersion::load(entry.path())?);
            }
        }
        found.sort_by_cached_key(|it| (it.file.name.clone(), it.file.number, it.folder.clone()));
        Ok(found)
    }

    /// Those that `NAME@VERSION` or `NAME@*` stands for. `None` unless NAME has some version.
    pub(super) fn find(&self, text: &str) -> Result<Option<Vec<SavedVersion>>, VersionError> {
        // A shell completes it to the folder.
        let folder = Path::new(text).strip_prefix(&self.folder).ok();
        let text = folder.and_then(Path::to_str).unwrap_or(text);
        // With a colon, it goes on to give options.
        let Some((name, wanted)) = text.rsplit_once('@').filter(|it| !it.1.contains(':')) else {
            return Ok(None);
        };
        let all = self.list(Some(name))?;
        let known = Vec::from_iter(all.iter().map(|it| it.file.version.as_str()));
        if all.is_empty() {
            Ok(None)
        } else if wanted == "*" {
            Ok(Some(all))
        } else if let Some(index) = known.iter().position(|&version| version == wanted) {
            Ok(Some(vec![all[index].clone()]))
        } else {
            Err(VersionError::Unknown {
                name: name.to_owned(),
                version: wanted.to_owned(),
                help: suggestion(wanted, &known),
            })
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.list(Some(name)).is_ok_and(|found| !found.is_empty())
    }
}

impl SavedVersion {
    fn load(folder: PathBuf) -> Result<Self, VersionError> {
        let path = folder.join(VERSION_FILE);
        let damaged = |what: &dyn ToString| VersionError::Damaged(path.clone(), what.to_string());
        let text = fs::read_to_string(&path).map_err(|error| damaged(&error))?;
        let table: toml::Table = toml::from_str(&text).map_err(|it| damaged(&it.message()))?;
        let format = table.get("format").and_then(toml::Value::as_integer);
        if let Some(newer) = format.filter(|&format| format > FORMAT.into()) {
            return Err(VersionError::Newer(path, newer));
        }
        let file = VersionFile::deserialize(table).map_err(|it| damaged(&it.message()))?;
        Ok(Self { folder, file })
    }

    /// `snake@v1`.
    pub fn title(&self) -> String {
        format!("{}@{}", self.file.name, self.file.version)
    }

    pub(super) fn version(&self) -> &str {
        &self.file.version
    }

    /// What it passes to its program, like `room=8, order=0.5`.
    pub fn params(&self) -> String {
        let params = self
            .file
            .entrant
            .get("params")
            .and_then(toml::Value::as_table);
        let written = params
            .into_iter()
            .flatten()
            .map(|(key, value)| format!("{key}={value}"));
        Vec::from_iter(written).join(", ")
    }

    /// The files that its code names by their whole paths. It reads those, and no copy of them.
    pub fn outside_files(&self) -> Vec<PathBuf> {
        let code = KeptCode::of_version(&self.folder);
        let names = code
            .list()
            .into_iter()
            .flat_map(|list| list.files.into_keys());
        let is_bot = |name: &String| is_code(name.as_ref()) && !name.ends_with(".rs");
        let copies = names.filter(is_bot).flat_map(|name| code.copy_of(&name));
        copies.flat_map(|it| named_by_whole_path(&it)).collect()
    }

    /// The table that plays it, with no `name`. Problems in it are shown at `place`.
    pub(super) fn table(&self, place: &Place) -> Result<Vec<Entry>, VersionError> {
        let code = KeptCode::of_version(&self.folder);
        let changes = code.changes();
        if changes.as_ref().is_none_or(|it| it.is_other_program) {
            let what = changes.map_or("its list of files is lost".to_owned(), |it| it.to_string());
            return Err(VersionError::Edited(self.folder.clone(), what));
        }
        let root = std::path::absolute(code.folder()).unwrap_or_default();
        let mut entries = toml_text::from_table(&self.file.entrant, place);
        for entry in entries
            .iter_mut()
            .filter(|it| self.file.path_keys.contains(&it.key))
        {
            change_texts(&mut entry.setting.value, &|path| {
                root.join(path).display().to_string()
            });
        }
        Ok(entries)
    }
}

/// Changes `value` if it is text, or else each text within it.
fn change_texts(value: &mut Value, change: &dyn Fn(&str) -> String) {
    match value {
        Value::Text(text) => *text = change(text),
        Value::List(items) => (items.iter_mut()).for_each(|it| change_texts(&mut it.value, change)),
        Value::Table(entries) => {
            (entries.iter_mut()).for_each(|it| change_texts(&mut it.setting.value, change));
        }
        _ => {}
    }
}
