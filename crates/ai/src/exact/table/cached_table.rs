//! Seeing and removing what is in the cache.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::error::disk_error;
use super::store::{ABOUT_FILE, LOCK_FILE, folder_name};
use super::{Cache, TableError};

/// A table in the cache, whole or partly built.
#[derive(Debug)]
pub struct CachedTable {
    /// That of its folder.
    pub name: String,
    pub bytes: u64,
    folder: PathBuf,
}

impl Cache {
    /// The tables, by name. Anything else in the folder is left out, since it may not be ours.
    pub fn tables(&self) -> Result<Vec<CachedTable>, TableError> {
        let entries = match fs::read_dir(self.folder()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(disk_error(self.folder()))?,
        };
        let folders = entries.flatten().map(|entry| entry.path());
        let mut tables = Vec::from_iter(folders.filter_map(CachedTable::at));
        tables.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(tables)
    }
}

impl CachedTable {
    /// A table's folder is named for its description, so a renamed copy is not one.
    fn at(folder: PathBuf) -> Option<Self> {
        let about = fs::read_to_string(folder.join(ABOUT_FILE)).ok()?;
        let (table, version) = about.lines().next()?.split_once(", version ")?;
        let name = folder.file_name()?.to_str()?.to_owned();
        let files = fs::read_dir(&folder).ok()?.flatten();
        let sizes = files.filter_map(|file| Some(file.metadata().ok()?.len()));
        (name == folder_name(table, version, &about)).then(|| Self {
            name,
            bytes: sizes.sum(),
            folder,
        })
    }

    /// Refuses while it is being built. A run that has it open plays on, except on Windows, which
    /// refuses that too.
    pub fn remove(&self) -> Result<(), TableError> {
        let lock = File::open(self.folder.join(LOCK_FILE));
        if let Ok(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return Err(TableError::BeingBuilt(self.name.clone()));
        }
        self.remove_files().map_err(|cause| TableError::NotRemoved {
            path: self.folder.clone(),
            cause,
        })
    }

    /// The layers go first, so that what an interruption leaves is still listed.
    fn remove_files(&self) -> io::Result<()> {
        for file in fs::read_dir(&self.folder)? {
            let path = file?.path();
            if path.extension().is_some_and(|ending| ending == "layer") {
                fs::remove_file(path)?;
            }
        }
        fs::remove_dir_all(&self.folder)
    }
}
