//! Catches the signals that would otherwise end the process. Handlers run on threads of their own.

use std::io;

#[cfg(unix)]
use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
#[cfg(unix)]
use signal_hook::iterator::{SignalsInfo, exfiltrator::WithRawSiginfo};

#[cfg(unix)]
type Handler = Box<dyn Fn(libc::siginfo_t) + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopSignal {
    CtrlC,
    /// A request to terminate, or a closed terminal.
    #[cfg(unix)]
    Other,
}

/// From now on Ctrl-C, a request to terminate or a closed terminal only calls `handler`.
///
/// What the process was started to ignore stays ignored: a closed terminal under `nohup`, and
/// Ctrl-C in a script's background job. That script can still stop its job with `kill -INT`.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(crate) fn on_stop_signal(handler: fn(StopSignal)) -> io::Result<()> {
    let ignores_ctrl_c = is_ignored(SIGINT);
    let mut signals = vec![SIGINT, SIGTERM];
    signals.extend((!is_ignored(SIGHUP)).then_some(SIGHUP));
    let forward = move |signal: libc::siginfo_t| match signal.si_signo {
        // SAFETY: every SIGINT has this field. It is 0 if no process sent it, but a terminal.
        SIGINT if ignores_ctrl_c && unsafe { signal.si_pid() } == 0 => {}
        SIGINT => handler(StopSignal::CtrlC),
        _ => handler(StopSignal::Other),
    };
    listen(&signals, Box::new(forward))
}

#[cfg(not(unix))]
pub(crate) fn on_stop_signal(handler: fn(StopSignal)) -> io::Result<()> {
    ctrlc::set_handler(move || handler(StopSignal::CtrlC)).map_err(io::Error::other)
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zero is valid for the struct, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Calls `on_stop` for those signals and SIGQUIT, ignored or not, and `on_abort` when a thread aborts,
/// as on a stack overflow. An abort still ends the process, a few seconds later.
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
    let mut signals = SignalsInfo::<WithRawSiginfo>::new(signals)?;
    let forward = move || signals.forever().for_each(handler);
    std::thread::Builder::new().spawn(forward).map(drop)
}

/// Makes a write past `ulimit -f` return an error, instead of ending the process.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
}
