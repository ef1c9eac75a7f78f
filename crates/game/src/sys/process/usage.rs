//! The CPU time and memory of a tree of processes, from `/proc`.
#![allow(unsafe_code)]

use super::Usage;

/// What the descendants of `reaper` have used, those that have ended included.
#[cfg(target_os = "linux")]
pub(super) fn below(reaper: u32) -> Option<Usage> {
    let mut cpu = linux::cpu_of_ended_children(reaper)?;
    let (mut held, mut peak) = (0, 0);
    // Parents come before their children, so one that ends meanwhile is never counted twice.
    let mut waiting = linux::children(reaper);
    while let Some(process) = waiting.pop() {
        cpu += linux::cpu_of_ended_children(process).unwrap_or_default();
        cpu += linux::cpu_of_threads(process).unwrap_or_default();
        let memory = linux::memory(process);
        held += memory.held;
        peak = memory.peak.max(peak);
        waiting.extend(linux::children(process));
    }
    let memory = peak.max(held);
    Some(Usage { cpu, memory })
}

#[cfg(not(target_os = "linux"))]
pub(super) fn below(_reaper: u32) -> Option<Usage> {
    None
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::time::Duration;

    /// In bytes, of memory that is in use and not merely reserved.
    pub struct Memory {
        /// Leaves out mapped files, such as libraries, which processes share.
        pub held: u64,
        pub peak: u64,
    }

    pub fn children(process: u32) -> Vec<u32> {
        let threads = fs::read_dir(format!("/proc/{process}/task"));
        let mut children = Vec::new();
        for thread in threads.into_iter().flatten().flatten() {
            let list = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            children.extend(list.split_whitespace().flat_map(str::parse::<u32>));
        }
        children
    }

    pub fn cpu_of_threads(process: u32) -> Option<Duration> {
        // SAFETY: both calls only write to the locals, for which zero is valid.
        let time = unsafe {
            let (mut clock, mut time) = std::mem::zeroed();
            let is_read = libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0;
            is_read.then_some(time)?
        };
        Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    /// Of the children that it has waited for. The system gives this in ticks, usually of 10 ms.
    pub fn cpu_of_ended_children(process: u32) -> Option<Duration> {
        let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
        // The name before these fields may hold anything.
        let fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let user_and_system = fields.split_whitespace().skip(13).take(2);
        let ticks: u64 = user_and_system.flat_map(str::parse::<u64>).sum();
        Some(Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32)
    }

    pub fn memory(process: u32) -> Memory {
        let status = fs::read(format!("/proc/{process}/status")).unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        let bytes = |key: &str| {
            let value = status.lines().find_map(|line| line.strip_prefix(key))?;
            Some(value.split_whitespace().next()?.parse::<u64>().ok()? << 10)
        };
        Memory {
            held: bytes("RssAnon:").unwrap_or(0) + bytes("RssShmem:").unwrap_or(0),
            peak: bytes("VmHWM:").unwrap_or(0),
        }
    }
}
