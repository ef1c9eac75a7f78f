//! Ending every process that a run has started, from any thread.

use std::io;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

/// All that it takes to end a process.
#[derive(Debug)]
pub(super) struct KillSwitch {
    /// To its reaper, which kills it when this closes.
    pub socket: UnixStream,
    to_clean_up: Mutex<Option<(Child, Option<TempDir>)>>,
}

impl KillSwitch {
    /// Kills the process and its descendants, and returns when they are gone.
    pub fn end(&self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let mut to_clean_up = lock(&self.to_clean_up);
        if let Some((mut reaper, scratch)) = to_clean_up.take() {
            // A bot may have stopped it, and we would wait for ever.
            let _ = kill_process(Pid::from_child(&reaper), Signal::CONT);
            let _ = reaper.wait();
            drop(scratch);
        }
    }

    fn has_ended(&self) -> bool {
        lock(&self.to_clean_up).is_none()
    }
}

/// The processes of one run. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct Children(Arc<Mutex<ProcessList>>);

#[derive(Debug, Default)]
struct ProcessList {
    held: Vec<Weak<KillSwitch>>,
    is_closed: bool,
}

impl Children {
    pub(super) fn adopt(
        &self,
        reaper: Child,
        socket: UnixStream,
        scratch: Option<TempDir>,
    ) -> io::Result<Arc<KillSwitch>> {
        let to_clean_up = Mutex::new(Some((reaper, scratch)));
        let kill_switch = Arc::new(KillSwitch {
            socket,
            to_clean_up,
        });
        let mut list = lock(&self.0);
        if list.is_closed {
            kill_switch.end();
            return Err(io::Error::other("the run is over"));
        }
        list.held.retain(|held| held.strong_count() > 0);
        list.held.push(Arc::downgrade(&kill_switch));
        Ok(kill_switch)
    }

    /// Gives their owners `grace` to end them cleanly, then kills the rest. No more can start.
    pub fn dismiss(&self, grace: Duration) {
        let held: Vec<_> = {
            let mut list = lock(&self.0);
            list.is_closed = true;
            list.held.iter().filter_map(Weak::upgrade).collect()
        };
        let started = Instant::now();
        while started.elapsed() < grace && !held.iter().all(|kill_switch| kill_switch.has_ended()) {
            std::thread::sleep(Duration::from_millis(2));
        }
        held.iter().for_each(|kill_switch| kill_switch.end());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
