//! A table's folder, with a file for each layer.
//!
//! A file is written under a temporary name, made read-only and then renamed, so a mapping never
//! changes under its reader. Files are not synced: one that a power cut damages fails its checksum,
//! and is rebuilt.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use arena2048_game::random::Digest;
use arena2048_game::sys::{self, Draft, Mapped};

use super::error::disk_error;
use super::{LayerBytes, TableError, TableIdentity};

/// Ends in the version of the files' format. Raise the version of every [`TableIdentity`] with it,
/// so that two formats never share a folder, where each would treat the other's files as damaged.
const MAGIC: u64 = u64::from_le_bytes(*b"a2048tb1");
/// The magic number, the table, the sum, the length and the checksum, then padding to a cache line.
type Header = [u64; 8];

pub(super) const ABOUT_FILE: &str = "about.txt";
pub(super) const LOCK_FILE: &str = ".lock";
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub(crate) enum LayerPart {
    Kept,
    Working,
}

#[derive(Debug)]
pub(crate) struct TableStore {
    folder: PathBuf,
    about: String,
    /// Ties a file to its table.
    table_checksum: u32,
}

impl TableStore {
    /// Touches no disk.
    pub(super) fn new(cache: &Path, identity: &TableIdentity) -> Self {
        let (name, version) = (&identity.name, identity.version);
        let about = format!("{name}, version {version}\n{}\n", identity.settings);
        Self {
            folder: cache.join(folder_name(name, version, &about)),
            table_checksum: crc32fast::hash(about.as_bytes()),
            about,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, part: LayerPart, sum: u64) -> PathBuf {
        self.folder.join(match part {
            LayerPart::Kept => format!("{sum}.layer"),
            LayerPart::Working => format!("{sum}.working"),
        })
    }

    /// `None` if the file is missing or damaged. It reads every byte, at several GB a second.
    pub fn load(&self, part: LayerPart, sum: u64) -> Option<LayerBytes> {
        let file = Mapped::file(&File::open(self.path(part, sum)).ok()?).ok()?;
        let (header, contents) = file.split_at_checked(size_of::<Header>())?;
        let is_whole = header == bytemuck::bytes_of(&self.header(sum, contents));
        is_whole.then(|| LayerBytes::after_header(file, size_of::<Header>()))
    }

    /// Writes a file, and gives its mapping.
    pub fn save(
        &self,
        part: LayerPart,
        sum: u64,
        contents: &[u8],
    ) -> Result<LayerBytes, TableError> {
        let path = self.path(part, sum);
        let write = || {
            let mut draft = Draft::of(&path)?;
            let header = self.header(sum, contents);
            draft.file().write_all(bytemuck::bytes_of(&header))?;
            draft.file().write_all(contents)?;
            // Windows itself refuses to write over a mapped file, and cannot replace a read-only one.
            if cfg!(unix) {
                let mut permissions = draft.file().metadata()?.permissions();
                permissions.set_readonly(true);
                // Some file systems have no permissions, and tables must work there too.
                let _ = draft.file().set_permissions(permissions);
            }
            draft.commit_unsynced()?;
            Mapped::file(&File::open(&path)?)
        };
        let file = write().map_err(disk_error(&self.folder))?;
        Ok(LayerBytes::after_header(file, size_of::<Header>()))
    }

    fn header(&self, sum: u64, contents: &[u8]) -> Header {
        let (length, checksum) = (contents.len() as u64, crc32fast::hash(contents));
        let table_checksum = self.table_checksum.into();
        [MAGIC, table_checksum, sum, length, checksum.into(), 0, 0, 0]
    }

    /// Locks the folder against other builders. Calls `waiting` repeatedly while another holds the
    /// lock.
    pub fn lock(
        &self,
        waiting: impl Fn() -> Result<(), TableError>,
    ) -> Result<BuildLock, TableError> {
        let failed = disk_error(&self.folder);
        fs::create_dir_all(&self.folder).map_err(&failed)?;
        let mut options = File::options();
        let opened = options.append(true).create(true);
        let file = opened.open(self.folder.join(LOCK_FILE)).map_err(&failed)?;
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => waiting()?,
                // Some clusters have no locks. Two builders then write the same bytes.
                Err(TryLockError::Error(_)) => break,
                Ok(()) => {
                    sys::remove_drafts(&self.folder);
                    break;
                }
            }
            thread::sleep(LOCK_RETRY_INTERVAL);
        }
        fs::write(self.folder.join(ABOUT_FILE), &self.about).map_err(failed)?;
        Ok(BuildLock(file))
    }

    /// Refuses a build that would run out of disk or memory. Both amounts are in bytes.
    pub fn check_resources(&self, disk: u64, memory: u64) -> Result<(), TableError> {
        if let Some(free) = sys::available_memory().filter(|free| memory > *free) {
            let needed = memory;
            return Err(TableError::TooLittleMemory { needed, free });
        }
        let folder = self.folder.ancestors().find(|folder| folder.exists());
        let folder = folder.unwrap_or(Path::new("."));
        match sys::available_disk(folder) {
            Some(free) if disk > free => Err(TableError::TooLittleDisk {
                needed: disk,
                free,
                folder: folder.to_owned(),
            }),
            _ => Ok(()),
        }
    }
}

pub(super) fn folder_name(table: &str, version: impl Display, about: &str) -> String {
    let digest = Digest::of_source(about).to_string();
    format!("{table}-v{version}-{digest:.12}")
}

/// The lock on a table's folder. The system releases it when its process ends, however that
/// happens.
pub(crate) struct BuildLock(File);

/// Unlocks explicitly: closing is not enough while a child process that is starting shares the
/// file.
impl Drop for BuildLock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
