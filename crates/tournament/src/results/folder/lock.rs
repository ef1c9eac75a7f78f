//! Keeping two processes out of one folder. The system releases a lock when its process ends,
//! however that happens, so none is ever stale.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use crate::results::error::{FolderError, WriteError};
use crate::results::file_names::LOCK_FILE;

/// A process that was killed a moment ago may still hold its lock.
const TRIES: u32 = 20;
const BETWEEN_TRIES: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(crate) struct FolderLock(Option<File>);

impl FolderLock {
    /// Shuts out everyone else.
    pub fn for_writing(folder: &Path) -> Result<Self, FolderError> {
        let path = folder.join(LOCK_FILE);
        // Windows locks no file that is open only for appending.
        let open = || {
            File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(&path)
        };
        Self::take(folder, || open().map(Some), File::try_lock)
    }

    /// Shuts out writers. It writes nothing, so the folder may be read-only.
    pub fn for_reading(folder: &Path) -> Result<Self, FolderError> {
        let open = || Ok(File::open(folder.join(LOCK_FILE)).ok());
        Self::take(folder, open, File::try_lock_shared)
    }

    fn take(
        folder: &Path,
        open: impl Fn() -> io::Result<Option<File>>,
        lock: fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Self, FolderError> {
        for _ in 0..TRIES {
            // Opened each time, since a run that fails to start removes its lock file.
            let file = open().map_err(WriteError::at(folder))?;
            match file.as_ref().map(lock) {
                Some(Err(TryLockError::WouldBlock)) => thread::sleep(BETWEEN_TRIES),
                // Some clusters mount their disks with no locks, and runs must work there too.
                Some(Err(TryLockError::Error(_))) => return Ok(Self(None)),
                Some(Ok(())) | None => return Ok(Self(file)),
            }
        }
        Err(FolderError::Busy(folder.to_owned()))
    }

    /// False where the file system has no locks.
    pub fn is_held(&self) -> bool {
        self.0.is_some()
    }
}

/// Whether some process is writing to the run in `folder`. False where the file system has no locks.
pub fn is_running(folder: &Path) -> bool {
    let lock = FolderLock(File::open(folder.join(LOCK_FILE)).ok());
    let tried = lock.0.as_ref().map(File::try_lock_shared);
    matches!(tried, Some(Err(TryLockError::WouldBlock)))
}

/// Closing the file does not unlock it while a child process that is starting still shares it.
impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = self.0.as_ref().map(File::unlock);
    }
}
