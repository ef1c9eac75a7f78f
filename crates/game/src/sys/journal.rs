//! Files that only grow, and reach the disk soon after they do.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Sender, bounded};

const SYNC_EVERY: Duration = Duration::from_secs(1);

/// Syncs some files on a thread of its own, since a busy disk can take seconds over that.
pub struct Journal {
    state: Arc<State>,
    /// The thread syncs at each message. When the sender is dropped, it syncs once more and ends.
    syncer: Option<(Sender<()>, JoinHandle<io::Result<()>>)>,
}

#[derive(Default)]
struct State {
    has_grown: AtomicBool,
    has_failed: AtomicBool,
}

/// After any of a journal's files fails, none takes another byte. A buffer that is dropped would
/// otherwise be written a second time, after the half of it that did fit.
pub struct Appender {
    file: File,
    state: Arc<State>,
}

impl Journal {
    pub fn start<'a>(files: impl Iterator<Item = &'a File>) -> io::Result<Self> {
        let files = files.map(File::try_clone).collect::<io::Result<Vec<_>>>()?;
        let (state, (stop, stopped)) = (Arc::<State>::default(), bounded(0));
        let shared = Arc::clone(&state);
        let sync = move || loop {
            let is_last = stopped
                .recv_timeout(SYNC_EVERY)
                .is_err_and(|why| why.is_disconnected());
            if shared.has_grown.swap(false, Ordering::SeqCst) {
                files.iter().try_for_each(File::sync_data)?;
            }
            if is_last {
                return Ok(());
            }
        };
        let thread = thread::Builder::new().name("sync".into()).spawn(sync)?;
        Ok(Self {
            state,
            syncer: Some((stop, thread)),
        })
    }

    /// The way to write to one of the journal's files.
    pub fn appender(&self, file: File) -> Appender {
        let state = Arc::clone(&self.state);
        Appender { file, state }
    }

    /// Starts the next sync now, unless one is under way.
    pub fn hurry(&self) {
        if let Some((stop, _)) = &self.syncer {
            let _ = stop.try_send(());
        }
    }

    /// Reports a sync that failed, which is how a network disk says that it is full.
    pub fn check(&mut self) -> io::Result<()> {
        match &self.syncer {
            Some((_, thread)) if thread.is_finished() => self.finish(),
            _ => Ok(()),
        }
    }

    /// Waits until all that was written is on the disk.
    pub fn finish(&mut self) -> io::Result<()> {
        let Some((stop, thread)) = self.syncer.take() else {
            return Ok(());
        };
        drop(stop);
        thread
            .join()
            .unwrap_or_else(|_| Err(io::Error::other("the thread that syncs it failed")))
    }
}

/// A run that fails still keeps what it wrote before.
impl Drop for Journal {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

impl Appender {
    pub fn file(&self) -> &File {
        &self.file
    }
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.state.has_failed.load(Ordering::Relaxed) {
            return Err(io::Error::other("an earlier write failed"));
        }
        let written = self.file.write_all(bytes);
        self.state.has_grown.store(true, Ordering::SeqCst);
        self.state
            .has_failed
            .store(written.is_err(), Ordering::Relaxed);
        written.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
