//! A hold on every process that a run has started, from whichever thread.

use std::io;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// All that it takes to end a process.
#[derive(Debug)]
pub(super) struct Custody {
    pub line: UnixStream,
    remains: Mutex<Option<(Child, Option<TempDir>)>>,
}

impl Custody {
    /// Kills the process and its descendants, and returns when they are gone.
    pub fn end(&self) {
        let _ = self.line.shutdown(Shutdown::Both);
        let mut remains = lock(&self.remains);
        if let Some((mut warden, scratch)) = remains.take() {
            let _ = warden.wait();
            drop(scratch);
        }
    }

    fn has_ended(&self) -> bool {
        lock(&self.remains).is_none()
    }
}

/// The processes of one run. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct Children(Arc<Mutex<Roll>>);

#[derive(Debug, Default)]
struct Roll {
    held: Vec<Weak<Custody>>,
    is_closed: bool,
}

impl Children {
    pub(super) fn adopt(
        &self,
        warden: Child,
        line: UnixStream,
        scratch: Option<TempDir>,
    ) -> io::Result<Arc<Custody>> {
        let remains = Mutex::new(Some((warden, scratch)));
        let custody = Arc::new(Custody { line, remains });
        let mut roll = lock(&self.0);
        if roll.is_closed {
            custody.end();
            return Err(io::Error::other("the run is over"));
        }
        roll.held.retain(|held| held.strong_count() > 0);
        roll.held.push(Arc::downgrade(&custody));
        Ok(custody)
    }

    /// Leaves their owners `grace` to end them in good order, then kills the rest. No more can start.
    pub fn dismiss(&self, grace: Duration) {
        let held: Vec<_> = {
            let mut roll = lock(&self.0);
            roll.is_closed = true;
            roll.held.iter().filter_map(Weak::upgrade).collect()
        };
        let started = Instant::now();
        while started.elapsed() < grace && !held.iter().all(|custody| custody.has_ended()) {
            std::thread::sleep(Duration::from_millis(2));
        }
        held.iter().for_each(|custody| custody.end());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
