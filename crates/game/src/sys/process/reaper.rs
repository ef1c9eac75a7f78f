//! The process that stands between us and a bot, so that nothing of the bot's outlives us.
//!
//! The reaper adopts every orphan below it, and listens on a socket to us. When the bot ends or the
//! socket closes, which happens even if we are killed, it kills all that is left, and removes the
//! bot's scratch folder.
//!
//! It is a fork with no exec, so it needs no program of its own, and a library user gets it too.
//! Other threads may have held locks at the fork, so nothing here allocates or takes one.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString};
use std::io;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::ptr::{null, null_mut};

use libc::{c_int, pid_t, sigset_t};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Where the reaper keeps its end of the socket, which is all that it keeps open.
const SOCKET: RawFd = 0;

/// Makes `command` start a reaper, which starts the program. The reaper writes the program's wait
/// status to `socket`.
pub(super) fn interpose(
    command: &mut Command,
    socket: RawFd,
    allocation_limit: Option<u64>,
    scratch: Option<&Path>,
) {
    let scratch = scratch.and_then(|path| CString::new(path.as_os_str().as_bytes()).ok());
    let split = move || {
        // Outside our session, neither Ctrl-C nor Ctrl-Z reaches a bot, where it would look like a crash.
        rustix::process::setsid()?;
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        block(&signals(libc::sigfillset));
        // SAFETY: this process has one thread, and both sides make only system calls from here.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()),
            0 => prepare_bot(allocation_limit),
            bot => {
                // If this fails we exit, and the bot gets its parent's death signal.
                keep_only(socket)?;
                run_reaper(bot, scratch.as_deref())
            }
        }
    };
    // SAFETY: `split` makes only async-signal-safe calls.
    unsafe { command.pre_exec(split) };
}

fn prepare_bot(allocation_limit: Option<u64>) -> io::Result<()> {
    rustix::process::setpgid(None, None)?;
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    block(&signals(libc::sigemptyset));
    // A bot that crashes in every game must not fill the disk with core dumps.
    lower(Resource::Core, 0)?;
    allocation_limit.map_or(Ok(()), |bytes| lower(Resource::Data, bytes))
}

fn lower(resource: Resource, limit: u64) -> io::Result<()> {
    let current = getrlimit(resource).current;
    let current = Some(current.map_or(limit, |current| current.min(limit)));
    let maximum = current;
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}

fn run_reaper(bot: pid_t, scratch: Option<&CStr>) -> ! {
    // So that `killall arena2048` leaves the reapers to clean up.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::set_name(c"bot-reaper");
    if let Some(status) = wait_for_end(bot) {
        let bytes = status.to_ne_bytes();
        // SAFETY: the pointer and the length are those of `bytes`.
        unsafe { libc::write(SOCKET, bytes.as_ptr().cast(), bytes.len()) };
    }

    // SAFETY: plain system calls. Each pointer is null, or to a C string or a null-ended list of them.
    unsafe {
        libc::kill(-bot, libc::SIGKILL);
        // Each death may hand us more orphans.
        while kill_children() > 0 {
            libc::waitpid(-1, null_mut(), 0);
            while libc::waitpid(-1, null_mut(), libc::WNOHANG) > 0 {}
        }
        // Walking a folder needs to allocate, which the reaper must not do, so it becomes `rm`.
        if let Some(scratch) = scratch {
            let [rm, flags, end, folder] = [c"/bin/rm", c"-rf", c"--", scratch].map(CStr::as_ptr);
            libc::execv(rm, [rm, flags, end, folder, null()].as_ptr());
        }
        libc::_exit(0)
    }
}

/// A file left open here would keep a pipe from closing, or a run's folder locked.
fn keep_only(socket: RawFd) -> io::Result<()> {
    // SAFETY: nothing in this process uses a file again, except `SOCKET`.
    unsafe {
        if libc::dup2(socket, SOCKET) == -1 {
            return Err(io::Error::last_os_error());
        }
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, SOCKET + 1, c_int::MAX, 0) == 0 {
            return Ok(());
        }
        let most = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
        for file in SOCKET + 1..most.min(1 << 16) as RawFd {
            libc::close(file);
        }
    }
    Ok(())
}

/// The bot's wait status, or `None` if the socket closed first.
fn wait_for_end(bot: pid_t) -> Option<c_int> {
    extern "C" fn wake(_: c_int) {}

    let mut all_but_child = signals(libc::sigfillset);
    // SAFETY: each pointer is null or to a local, for which zero is valid; `wake` does nothing.
    unsafe {
        libc::sigdelset(&mut all_but_child, libc::SIGCHLD);
        libc::signal(libc::SIGCHLD, wake as *const () as libc::sighandler_t);
        loop {
            let mut status = 0;
            match libc::waitpid(-1, &mut status, libc::WNOHANG) {
                ended if ended == bot => return Some(status),
                1.. => continue,
                _ => {}
            }
            let mut files: libc::fd_set = std::mem::zeroed();
            libc::FD_SET(SOCKET, &mut files);
            let none = null_mut();
            if libc::pselect(SOCKET + 1, &mut files, none, none, null(), &all_but_child) > 0 {
                return None;
            }
        }
    }
}

/// Kills some of our children, and says how many. Where the system does not list them, the bot's
/// process group is all that can be reached.
fn kill_children() -> usize {
    use rustix::fs::{Mode, OFlags, open};
    let mut list = [0; 4096];
    let length = open(c"/proc/thread-self/children", OFlags::RDONLY, Mode::empty())
        .and_then(|file| rustix::io::read(file, &mut list))
        .unwrap_or(0);
    // A number with no space after it was cut short by the buffer.
    let numbers = list[..length].split_inclusive(|&byte| byte == b' ');
    let children = numbers.filter_map(|number| {
        let digits = str::from_utf8(number.strip_suffix(b" ")?).ok()?;
        rustix::process::Pid::from_raw(digits.parse().ok()?)
    });
    let kill = |&child: &_| rustix::process::kill_process(child, rustix::process::Signal::KILL);
    children.filter(|child| kill(child).is_ok()).count()
}

fn signals(fill: unsafe extern "C" fn(*mut sigset_t) -> c_int) -> sigset_t {
    // SAFETY: a set is plain integers, and `fill` only writes to it.
    unsafe {
        let mut set = std::mem::zeroed();
        fill(&mut set);
        set
    }
}

fn block(signals: &sigset_t) {
    // SAFETY: the set is only read.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, signals, null_mut()) };
}
