//! Finding or creating a run's folder, and claiming it for this process.

use std::path::{Path, PathBuf};
use std::{fs, io};

use arena2048_game::sys;

use super::lock::FolderLock;
use crate::config::RUN_FILE;
use crate::results::error::{FolderError, WriteError};
use crate::results::file_names::{LOCK_FILE, RESULT_FILES};

/// Where a run's files should go.
#[derive(Clone, Debug)]
pub(crate) enum Destination {
    /// Exactly this folder.
    Folder(PathBuf),
    /// A numbered folder, like `NAME-001`, within this one.
    Numbered(PathBuf),
}

/// A folder that no other process may write. If nothing is written in it, no trace of it is left.
#[derive(Debug)]
pub(crate) struct RunFolder {
    path: PathBuf,
    /// The folders and the lock file that were created for it, outermost first.
    made: Vec<PathBuf>,
    lock: Option<FolderLock>,
}

impl RunFolder {
    /// Claims a folder that holds no results.
    pub fn claim(destination: &Destination, name: &str) -> Result<Self, FolderError> {
        let folder = Self::claim_any(destination, name)?;
        folder.check_empty()?;
        Ok(folder)
    }

    /// Claims the folder of the newest run of that name, or else one that holds no results.
    pub fn reclaim(destination: &Destination, name: &str) -> Result<Self, FolderError> {
        let newest = match destination {
            Destination::Numbered(parent) => {
                highest(parent, &format!("{name}-")).map(|(_, path)| Destination::Folder(path))
            }
            Destination::Folder(_) => None,
        };
        let folder = Self::claim_any(newest.as_ref().unwrap_or(destination), name)?;
        if !folder.holds_run() {
            folder.check_empty()?;
        }
        sys::remove_drafts(&folder.path);
        Ok(folder)
    }

    /// Claims a folder whatever it holds.
    pub(crate) fn claim_any(destination: &Destination, name: &str) -> Result<Self, FolderError> {
        let (Destination::Folder(outer) | Destination::Numbered(outer)) = destination;
        let missing = outer.ancestors().filter(|path| !path.exists());
        let mut made: Vec<_> = missing.map(Path::to_owned).collect();
        made.reverse();
        let (path, lock) = (outer.clone(), None);
        let mut folder = Self { path, made, lock };
        fs::create_dir_all(outer).map_err(WriteError::at(outer))?;
        if let Destination::Numbered(_) = destination {
            folder.path =
                make_numbered(outer, &format!("{name}-")).map_err(WriteError::at(outer))?;
            folder.made.push(folder.path.clone());
        }

        let lock_file = folder.path.join(LOCK_FILE);
        let is_new = !lock_file.exists();
        folder.lock = Some(FolderLock::for_writing(&folder.path)?);
        folder.made.extend(is_new.then_some(lock_file));
        Ok(folder)
    }

    pub(crate) fn check_empty(&self) -> Result<(), FolderError> {
        let mut files = RESULT_FILES.iter().map(|file| self.path.join(file));
        let taken = files.find(|file| file.symlink_metadata().is_ok());
        taken.map_or(Ok(()), |file| Err(FolderError::Taken(file)))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn holds_run(&self) -> bool {
        self.path.join(RUN_FILE).exists()
    }

    pub fn warning(&self) -> Option<String> {
        let is_locked = self.lock.as_ref().is_some_and(FolderLock::is_held);
        let folder = self.path.display();
        (!is_locked).then(|| format!("the file system of {folder} has no locks, so nothing stops a second run from writing there"))
    }

    /// Keeps what was created for the folder, which is otherwise removed on drop.
    pub(crate) fn keep(&mut self) {
        for made in self.made.drain(..) {
            sys::sync_name(&made);
        }
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        for path in self.made.iter().rev() {
            // Neither call removes a folder that someone has since put a file in.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}

/// The folder whose name is `prefix` and the highest number.
fn highest(parent: &Path, prefix: &str) -> Option<(u64, PathBuf)> {
    let numbered = |entry: io::Result<fs::DirEntry>| {
        let path = entry.ok()?.path();
        let number: u32 = path
            .file_name()?
            .to_str()?
            .strip_prefix(prefix)?
            .parse()
            .ok()?;
        path.is_dir().then_some((number.into(), path))
    };
    fs::read_dir(parent).ok()?.filter_map(numbered).max()
}

/// Creates a folder numbered one above the highest there, so that the newest always sorts last.
pub(crate) fn make_numbered(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
    let mut number = highest(parent, prefix).map_or(0, |(number, _)| number);
    loop {
        number += 1;
        let path = parent.join(format!("{prefix}{number:03}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            made => return made.map(|()| path),
        }
    }
}
