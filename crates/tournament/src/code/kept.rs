//! A copy of an entrant's code: a folder with its files, and beside that a list of them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use arena2048_game::options::{EntrantFile, FileUsage};
use arena2048_game::random::Digest;
use arena2048_game::sys::{self, Draft};

use super::entrant_code::Code;
use super::file_list::{FileChanges, FileList};

/// The folder that holds the copies. Nothing in a folder of this name counts as part of a bot.
pub(crate) const KEPT_CODE: &str = "kept-code";

/// Past any of these limits, a file is listed and not copied.
const LARGEST_COPY: u64 = 2 << 20;
const MOST_BYTES: u64 = 8 << 20;
const MOST_COPIES: usize = 1000;

/// People share their results, so a file with one of these in its name is listed and not copied.
const PRIVATE_WORDS: [&str; 5] = ["key", "secret", "token", "credential", "password"];

/// The folder of a saved version has this file, and a copy of the code under this name.
pub(crate) const VERSION_FILE: &str = "version.toml";
const VERSION_CODE: &str = "code";

const HEADING: &str = "# The digest of each file. The folder of the same name has the copies.\n";

/// Where one version of an entrant's code is kept. Once it has a list, its files never change.
#[derive(Clone, Debug)]
pub(crate) struct KeptCode {
    folder: PathBuf,
    list: PathBuf,
}

impl KeptCode {
    /// A name that is safe on any system, and differs for each version of the code.
    pub fn name_for(entrant: &str, list: &FileList) -> String {
        let safe = |c: char| if c.is_alphanumeric() { c } else { '_' };
        let start = String::from_iter(entrant.chars().take(40).map(safe));
        format!("{start}-{:.10}", list.digest().to_string())
    }

    /// The copy called `name` within the folder `parent`. `None` if that name would lead out of it.
    pub fn at(parent: &Path, name: &str) -> Option<Self> {
        let all = parent.join(KEPT_CODE);
        Some(Self {
            folder: within(&all, name)?,
            list: all.join(format!("{name}.toml")),
        })
    }

    /// The copy in the folder of a saved version.
    pub fn of_version(folder: &Path) -> Self {
        Self {
            folder: folder.join(VERSION_CODE),
            list: folder.join(format!("{VERSION_CODE}.toml")),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// `None` if that file was only listed.
    pub fn copy_of(&self, name: &str) -> Option<PathBuf> {
        within(&self.folder, name).filter(|copy| copy.is_file())
    }

    /// `None` if it has been removed or damaged.
    pub fn list(&self) -> Option<FileList> {
        toml::from_str(&fs::read_to_string(&self.list).ok()?).ok()
    }

    /// Does nothing if this version is kept already.
    pub fn keep(&self, code: &Code) -> io::Result<()> {
        if self.list().is_some() {
            return Ok(());
        }
        let (mut bytes_left, mut copies_left) = (MOST_BYTES, MOST_COPIES);
        let mut take_room = |bytes: u64| {
            let fits = bytes <= LARGEST_COPY.min(bytes_left) && copies_left > 0;
            if fits {
                (bytes_left, copies_left) = (bytes_left - bytes, copies_left - 1);
            }
            fits
        };
        for file in code.compiled.files.iter().rev() {
            if take_room(file.contents.len() as u64) {
                self.write(&file.name, file.contents, None)?;
            }
        }
        for file in code.on_disk.iter().filter(|file| may_be_copied(file)) {
            if file.stamp.is_some_and(|stamp| take_room(stamp.bytes()))
                && let Ok(contents) = read_small(&file.path)
                // It may have been edited since it was listed.
                && Digest::of_reader(&*contents)? == file.digest
            {
                self.write(&file.name, &contents, Some(&file.path))?;
            }
        }
        self.write_list(&code.list())
    }

    /// Copies every file, whatever its size or name, so that the copy can play.
    pub fn keep_whole(&self, code: &Code) -> io::Result<()> {
        let mut list = FileList::default();
        fs::create_dir_all(&self.folder)?;
        for file in &code.compiled.files {
            self.write(&file.name, file.contents, None)?;
        }
        for file in &code.on_disk {
            let copy = self.folder.join(&file.name);
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(&file.path, &copy)?;
            list.add(&file.name, EntrantFile::digest_of(&copy));
            if file.usage == FileUsage::MayBeWritten {
                list.written.insert(file.name.clone());
            }
        }
        self.write_list(&list)
    }

    /// How a whole copy has changed since it was made. `None` if its list is lost.
    pub fn changes(&self) -> Option<FileChanges> {
        let (list, mut now) = (self.list()?, FileList::default());
        for name in list.files.keys() {
            if let Some(copy) = self.copy_of(name) {
                now.add(name, EntrantFile::digest_of(&copy));
            }
        }
        Some(list.changes_to(&now))
    }

    /// Makes this a copy of `other`, if that still has its list.
    pub fn copy_from(&self, other: &Self) -> io::Result<()> {
        let Some(list) = other.list() else {
            return Ok(());
        };
        for name in list.files.keys() {
            if let Some(source) = other.copy_of(name) {
                self.write(name, &read_small(&source)?, Some(&source))?;
            }
        }
        self.write_list(&list)
    }

    /// Notes in the list that the entrant itself writes the file `name`.
    pub fn mark_as_written(&self, name: &str) -> io::Result<()> {
        let Some(mut list) = self.list() else {
            return Ok(());
        };
        if list.written.insert(name.to_owned()) {
            self.write_list(&list)?;
        }
        Ok(())
    }

    /// The copy gets the permissions of `source`.
    fn write(&self, name: &str, contents: &[u8], source: Option<&Path>) -> io::Result<()> {
        let Some(copy) = within(&self.folder, name) else {
            return Ok(());
        };
        let written = draft_of(&copy).and_then(|mut draft| {
            if let Some(metadata) = source.and_then(|source| source.metadata().ok()) {
                // Some file systems have no permissions.
                let _ = draft.file().set_permissions(metadata.permissions());
            }
            draft.file().write_all(contents)?;
            draft.commit_unsynced()
        });
        match written {
            // One student's odd file name must not stop a whole class.
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Ok(()),
            other => other,
        }
    }

    fn write_list(&self, list: &FileList) -> io::Result<()> {
        let text = toml::to_string(list).expect("TOML can hold every field");
        self.list.parent().map_or(Ok(()), fs::create_dir_all)?;
        sys::replace_file(&self.list, format!("{HEADING}{text}").as_bytes())
    }
}

pub(crate) fn is_version_folder(folder: &Path) -> bool {
    folder.join(VERSION_FILE).is_file() && folder.join(VERSION_CODE).is_dir()
}

fn draft_of(path: &Path) -> io::Result<Draft> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Draft::of(path)
}

/// A link is not followed, since one in a submission may lead to any file of the instructor's.
fn may_be_copied(file: &EntrantFile) -> bool {
    let name = file.path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    let is_private = PRIVATE_WORDS.iter().any(|word| name.contains(word));
    !is_private && !file.path.is_symlink() && file.usage != FileUsage::LoadedOnce
}

fn read_small(path: &Path) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    let mut start = File::open(path)?.take(LARGEST_COPY);
    start.read_to_end(&mut contents).map(|_| contents)
}

/// Names come from files that anybody may have written.
fn within(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut parts = Path::new(name).components();
    let is_inside = !name.is_empty() && parts.all(|part| matches!(part, Component::Normal(_)));
    is_inside.then(|| folder.join(name))
}
