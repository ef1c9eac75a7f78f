//! What ties long work to Python: Ctrl-C, progress, and an exception in the user's code.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{io, panic, thread};

use arena2048_game::options::Cancel;
use arena2048_game::referee::{RefereeError, STACK_BYTES, WATCH_PERIOD};
use arena2048_tournament::runner::Progress;
use pyo3::prelude::*;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first exception that Python code raised when we called it, kept for our own caller.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

#[derive(Debug, thiserror::Error)]
#[error("Python raised an exception")]
struct WasRaised;

impl Raised {
    /// An exception is nobody's forfeit: it stops the run.
    pub fn keep(&self, error: PyErr) -> RefereeError {
        lock(&self.0).get_or_insert(error);
        RefereeError::new(WasRaised)
    }

    pub fn check(&self) -> Result<(), RefereeError> {
        match *lock(&self.0) {
            Some(_) => Err(RefereeError::new(WasRaised)),
            None => Ok(()),
        }
    }

    /// Raises it, and forgets it.
    pub fn take(&self) -> PyResult<()> {
        lock(&self.0).take().map_or(Ok(()), Err)
    }
}

/// What is being done, how much of it is, and how much there is.
type Status = (String, u64, u64);

pub struct Watcher {
    pub cancel: Cancel,
    pub raised: Raised,
    /// A `ProgressBar` of the package.
    bar: Py<PyAny>,
    status: Mutex<Status>,
    polled: Mutex<Instant>,
    pub warnings: Mutex<Vec<String>>,
}

impl Watcher {
    pub fn new(py: Python, is_shown: bool, cancel: Cancel, raised: Raised) -> PyResult<Self> {
        let bar = py
            .import("arena2048._progress")?
            .call_method1("ProgressBar", (is_shown,))?;
        Ok(Self {
            cancel,
            raised,
            bar: bar.unbind(),
            status: Mutex::default(),
            polled: Mutex::new(Instant::now()),
            warnings: Mutex::default(),
        })
    }

    pub fn set_status(&self, work: &str, done: u64, total: u64) {
        *lock(&self.status) = (work.to_owned(), done, total);
    }

    /// May be called on any thread.
    pub fn note_progress(&self, progress: Progress) {
        const GAMES: &str = "games";
        match progress {
            Progress::Preparing { entrant, share, .. } => {
                self.set_status(
                    &format!("preparing {}", entrant.name()),
                    (100.0 * share) as u64,
                    100,
                );
            }
            Progress::Remaining(games) => {
                let done = Some(lock(&self.status).clone()).filter(|status| status.0 == GAMES);
                let done = done.map_or(0, |status| status.1);
                self.set_status(GAMES, done, done + games);
            }
            Progress::Played { .. } => lock(&self.status).1 += 1,
            Progress::Warning(warning) => lock(&self.warnings).push(warning.to_owned()),
            _ => {}
        }
    }

    /// Now and then lets Python handle its signals and show the status. Only the thread that Python
    /// called can do that. An exception cancels the work.
    pub fn poll_python(&self) {
        if lock(&self.polled).elapsed() < WATCH_PERIOD || self.cancel.is_cancelled() {
            return;
        }
        let status = lock(&self.status).clone();
        let shown = Python::attach(|py| {
            py.check_signals()?;
            self.bar.call_method1(py, "show", status).map(drop)
        });
        if let Err(error) = shown {
            self.raised.keep(error);
            self.cancel.cancel();
        }
        *lock(&self.polled) = Instant::now();
    }

    /// Does `work` on another thread, and polls Python meanwhile.
    pub fn wait_for<T: Send>(&self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let done = py.detach(|| {
            thread::scope(|scope| {
                let (sender, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || {
                        let _dropped_at_the_end = sender;
                        work()
                    })?;
                while ended.recv_timeout(WATCH_PERIOD) == Err(RecvTimeoutError::Timeout) {
                    self.poll_python();
                }
                io::Result::Ok(
                    worker
                        .join()
                        .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                )
            })
        });
        self.finish(py)?;
        Ok(done?)
    }

    /// Takes the bar away, and raises what stopped the work, if anything did.
    pub fn finish(&self, py: Python) -> PyResult<()> {
        let closed = self.bar.call_method0(py, "close");
        self.raised.take().and(closed.map(drop))
    }
}
