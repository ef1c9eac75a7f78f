//! Catches the signals that would otherwise end the process. Handlers run on threads of their own.

use std::io;

#[cfg(unix)]
use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

#[cfg(unix)]
type Handler = Box<dyn Fn() + Send>;

/// From now on Ctrl-C, a request to terminate or a closed terminal only calls `handler`.
pub(crate) fn on_stop_signal(handler: fn()) -> io::Result<()> {
    #[cfg(unix)]
    return listen(&[SIGHUP, SIGINT, SIGTERM], Box::new(handler));
    #[cfg(not(unix))]
    return ctrlc::set_handler(handler).map_err(io::Error::other);
}

/// Calls `on_stop` for those signals and SIGQUIT, and `on_abort` when a thread aborts, as on a stack
/// overflow. An abort still ends the process, a few seconds later.
///
/// For full-screen views. On Windows they get Ctrl-C as a key, and nothing else can be caught.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(super) fn on_fatal_signal(on_stop: Handler, on_abort: Handler) -> io::Result<()> {
    listen(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM], on_stop)?;
    listen(&[SIGABRT], on_abort)?;
    // `abort` ends the process as soon as its handlers return, so the last of them waits.
    let wait = || std::thread::sleep(std::time::Duration::from_secs(3));
    // SAFETY: sleeping is one system call, which takes no lock and allocates nothing.
    unsafe { signal_hook::low_level::register(SIGABRT, wait) }.map(drop)
}

#[cfg(unix)]
fn listen(signals: &[i32], handler: Handler) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    let forward = move || signals.forever().for_each(|_| handler());
    std::thread::Builder::new().spawn(forward).map(drop)
}

/// Makes a write past `ulimit -f` return an error, instead of ending the process.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
}
