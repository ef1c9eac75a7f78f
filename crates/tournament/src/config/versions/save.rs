//! Saving a version. It is made in a hidden folder and then renamed, so it is whole or absent.

use std::path::Path;
use std::{fs, io};

use arena2048_game::sys;

use super::contents::Contents;
use super::{FORMAT, SavedVersion, VersionError, VersionFile, Versions};
use crate::bots::is_main_file;
use crate::code::{KeptCode, VERSION_FILE};
use crate::config::{Plan, toml_text};
use crate::results::file_stem;

const HEADING: &str = "# A saved version. Its code is in the folder `code`; edit neither.\n";
const LONGEST_LABEL: usize = 50;

pub enum Saved {
    New(SavedVersion),
    /// It was there already, with the same code and options.
    Before(SavedVersion),
}

pub(super) fn start_of_folder_name(name: &str) -> String {
    file_stem(name) + "@"
}

impl Versions {
    /// Saves the first Player of `plan`, as a version of the bot `name`.
    pub fn save(&self, plan: &Plan, name: &str, version: &str) -> Result<Saved, VersionError> {
        let is_allowed = |c: char| c.is_alphanumeric() || ".-_".contains(c);
        let is_label = version.ends_with(char::is_alphanumeric) && version.chars().all(is_allowed);
        if !is_label || version.len() > LONGEST_LABEL {
            return Err(VersionError::BadLabel(version.to_owned()));
        }
        let (earlier, contents) = (self.list(Some(name))?, Contents::of(plan));
        let same_label = earlier.iter().find(|it| it.version() == version);
        let next_number = earlier
            .last()
            .map_or(1, |it| it.file.number.saturating_add(1));
        let new = SavedVersion {
            folder: self.folder.join(start_of_folder_name(name) + version),
            file: VersionFile {
                format: FORMAT,
                name: name.to_owned(),
                version: version.to_owned(),
                number: same_label.map_or(next_number, |it| it.file.number),
                path_keys: contents.path_keys.clone(),
                entrant: toml_text::to_table(&contents.table),
            },
        };

        let failed = |error| VersionError::Write(new.folder.clone(), error);
        fs::create_dir_all(&self.folder).map_err(failed)?;
        let mut hidden = tempfile::Builder::new();
        let draft = hidden
            .prefix(".")
            .tempdir_in(&self.folder)
            .map_err(failed)?;
        let made = draft.path().join("version");
        write(&made, &new.file, &contents).map_err(failed)?;

        let files = |folder: &Path| Some(KeptCode::of_version(folder).list()?.digest());
        if same_label.is_some_and(|old| old.file == new.file && files(&old.folder) == files(&made))
        {
            return Ok(Saved::Before(new));
        }
        if same_label.is_some() || new.folder.exists() {
            let (title, folder) = (new.title(), same_label.unwrap_or(&new).folder.clone());
            return Err(VersionError::Taken { title, folder });
        }
        fs::rename(&made, &new.folder).map_err(failed)?;
        sys::sync_name(&new.folder);
        Ok(Saved::New(new))
    }

    /// The name under which the versions of a bot's file or folder are saved.
    pub fn name_for_path(path: &Path) -> String {
        let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = match whole.parent() {
            _ if whole.is_dir() => whole.file_name(),
            Some(folder) if is_main_file(&whole) && path.components().count() > 1 => {
                folder.file_name()
            }
            _ => whole.file_stem(),
        };
        name.map_or("bot".into(), |name| name.to_string_lossy().into_owned())
    }
}

fn write(folder: &Path, file: &VersionFile, contents: &Contents) -> io::Result<()> {
    let code = KeptCode::of_version(folder);
    code.keep_whole(&contents.code)?;
    for inner in &contents.folders {
        fs::create_dir_all(code.folder().join(inner))?;
    }
    #[cfg(unix)]
    for (link, target) in &contents.links {
        std::os::unix::fs::symlink(target, code.folder().join(link))?;
    }
    let text = toml::to_string(file).expect("TOML can hold every field");
    sys::replace_file(
        &folder.join(VERSION_FILE),
        format!("{HEADING}{text}").as_bytes(),
    )
}
