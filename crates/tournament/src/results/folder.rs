//! A run's folder: finding it, and making it ours.

use std::path::{Path, PathBuf};
use std::{fs, io};

use arena2048_game::sys;

use super::FolderError;
use super::entrants::ENTRANTS_FILE;
use super::error::at;
use super::games::GAMES_FILE;
use super::lock::{FolderLock, LOCK_FILE};
use super::moves::MOVES_FILE;
use super::replays::{INDEX_FILE, REPLAYS_FILE};
use crate::config::RUN_FILE;

/// A folder with any of these holds results.
pub(super) const RESULT_FILES: [&str; 9] = [
    RUN_FILE,
    GAMES_FILE,
    MOVES_FILE,
    ENTRANTS_FILE,
    REPLAYS_FILE,
    INDEX_FILE,
    "summary.csv",
    "pairs.csv",
    "report.html",
];

/// Where a run's files should go.
#[derive(Clone, Debug)]
pub enum Destination {
    /// This very folder.
    Folder(PathBuf),
    /// A `NAME-001` within this folder.
    Numbered(PathBuf),
}

/// A folder that no other process may write. If nothing is written in it, no trace of it is left.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    /// What claiming it made, outermost first.
    made: Vec<PathBuf>,
    lock: Option<FolderLock>,
}

impl RunFolder {
    /// Claims a folder that holds no results.
    pub fn claim(destination: &Destination, name: &str) -> Result<Self, FolderError> {
        let folder = Self::enter(destination, name)?;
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
        let folder = Self::enter(newest.as_ref().unwrap_or(destination), name)?;
        if !folder.holds_run() {
            folder.check_empty()?;
        }
        sys::remove_drafts(&folder.path);
        Ok(folder)
    }

    /// Claims a folder whatever it holds.
    pub(super) fn enter(destination: &Destination, name: &str) -> Result<Self, FolderError> {
        let (Destination::Folder(outer) | Destination::Numbered(outer)) = destination;
        let missing = outer.ancestors().filter(|path| !path.exists());
        let mut made: Vec<_> = missing.map(Path::to_owned).collect();
        made.reverse();
        let (path, lock) = (outer.clone(), None);
        let mut folder = Self { path, made, lock };
        fs::create_dir_all(outer).map_err(at(outer))?;
        if let Destination::Numbered(_) = destination {
            folder.path = make_numbered(outer, &format!("{name}-")).map_err(at(outer))?;
            folder.made.push(folder.path.clone());
        }

        let lock_file = folder.path.join(LOCK_FILE);
        let is_new = !lock_file.exists();
        folder.lock = Some(FolderLock::for_writing(&folder.path)?);
        folder.made.extend(is_new.then_some(lock_file));
        Ok(folder)
    }

    pub(super) fn check_empty(&self) -> Result<(), FolderError> {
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
        let is_guarded = self.lock.as_ref().is_some_and(FolderLock::is_held);
        let folder = self.path.display();
        (!is_guarded).then(|| format!("the file system of {folder} has no locks, so nothing stops a second run from writing there"))
    }

    /// From now on it stays.
    pub(super) fn keep(&mut self) {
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

/// Counts on from the highest number there, so that the newest always sorts last.
pub(super) fn make_numbered(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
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
