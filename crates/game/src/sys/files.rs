//! Writing files so that a crash never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const DRAFT_EXTENSION: &str = "arena-draft";

/// Gives `path` the new contents, whole, or leaves it as it was.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = Draft::of(path)?;
    draft.file().write_all(contents)?;
    draft.commit()
}

/// New contents for a file, which stays as it was unless they are committed.
pub struct Draft {
    target: PathBuf,
    path: PathBuf,
    file: File,
}

impl Draft {
    pub fn of(target: &Path) -> io::Result<Self> {
        let mut path = target.as_os_str().to_owned();
        path.push(format!(".{}.{DRAFT_EXTENSION}", std::process::id()));
        Ok(Self {
            target: target.to_owned(),
            file: File::create(&path)?,
            path: path.into(),
        })
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.sync_data()?;
        fs::rename(&self.path, &self.target)?;
        sync_name(&self.target);
        Ok(())
    }

    /// Does not wait for the disk, so it is for files that are checked when they are read.
    pub fn commit_unsynced(self) -> io::Result<()> {
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a commit there is nothing to remove, and before one, an earlier error to report.
        let _ = fs::remove_file(&self.path);
    }
}

/// Removes the drafts that a killed process left in `folder`.
pub fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .path()
            .extension()
            .is_some_and(|extension| extension == DRAFT_EXTENSION)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Removes the drafts of `target` alone.
pub fn remove_drafts_of(target: &Path) {
    let target = glob::Pattern::escape(&target.to_string_lossy());
    let drafts = glob::glob(&format!("{target}.[0-9]*.{DRAFT_EXTENSION}"));
    for draft in drafts.into_iter().flatten().flatten() {
        let _ = fs::remove_file(draft);
    }
}

/// Drops all of a file after its first `length` bytes.
pub fn cut_file(path: &Path, length: u64) -> io::Result<()> {
    if path.metadata()?.len() > length {
        let file = File::options().write(true).open(path)?;
        file.set_len(length)?;
        file.sync_data()?;
    }
    Ok(())
}

/// Puts a new file's or folder's name on the disk, on the systems that can be asked to.
pub fn sync_name(path: &Path) {
    let parent = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    let _ = File::open(parent.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
}

/// The bytes that could still be written in `folder`, where the system tells.
pub fn available_disk(_folder: &Path) -> Option<u64> {
    #[cfg(unix)]
    if let Ok(disk) = rustix::fs::statvfs(_folder) {
        // Some network and virtual disks give no sizes at all.
        return (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize));
    }
    None
}
