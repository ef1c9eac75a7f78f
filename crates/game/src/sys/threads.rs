//! Taking the CPU away from a thread that cannot be stopped.
#![allow(unsafe_code)]

/// Lets one thread lower the priority of another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ThreadPriority {
    #[cfg(target_os = "linux")]
    thread_id: libc::pid_t,
}

impl ThreadPriority {
    pub fn of_current_thread() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            thread_id: rustix::thread::gettid().as_raw_nonzero().get(),
        }
    }

    /// Lets the thread run only on a core that nothing else wants. Returns whether that worked.
    #[cfg(target_os = "linux")]
    pub fn make_idle(self) -> bool {
        // SAFETY: `sched_param` is plain integers, for which zero is valid, and the call only
        // reads it. A thread that has ended makes the call fail, nothing worse.
        unsafe {
            let parameters: libc::sched_param = std::mem::zeroed();
            libc::sched_setscheduler(self.thread_id, libc::SCHED_IDLE, &parameters) == 0
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn make_idle(self) -> bool {
        false
    }
}
