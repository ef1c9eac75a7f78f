//! The signals that would end the process.
#![allow(unsafe_code)]

use std::io;

/// Why the process is about to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) enum Signal {
    /// Someone asked it to.
    Stop,
    /// A thread has aborted, as on a stack overflow. It is held up for a moment, and no longer.
    Abort,
}

/// From now on such signals only call `on_signal`, on a thread of its own.
#[cfg(unix)]
pub(crate) fn on_fatal_signal(on_signal: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    use std::thread;
    use std::time::Duration;

    use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGABRT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    // `abort` ends the process as soon as its handlers return, so the last of them lingers.
    let linger = || thread::sleep(Duration::from_secs(3));
    // SAFETY: sleeping is one system call, which takes no lock and allocates nothing.
    unsafe { signal_hook::low_level::register(SIGABRT, linger) }?;
    thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            on_signal(match signal {
                SIGABRT => Signal::Abort,
                _ => Signal::Stop,
            });
        }
    })?;
    Ok(())
}

/// Ctrl-C arrives as a key here, and nothing else can be caught.
#[cfg(not(unix))]
pub(crate) fn on_fatal_signal(_: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// Makes a write past `ulimit -f` fail as any other would, where it would end the process.
pub(crate) fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}
