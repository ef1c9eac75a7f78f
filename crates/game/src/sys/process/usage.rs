//! The CPU time and memory of a tree of processes, from `/proc`.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
pub(super) use linux::UsageReader;

#[cfg(not(target_os = "linux"))]
#[derive(Default)]
pub(super) struct UsageReader {}

#[cfg(not(target_os = "linux"))]
impl UsageReader {
    pub fn below(&mut self, _reaper: u32, _memory_limit: Option<u64>) -> Option<super::Usage> {
        None
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::PathBuf;
    use std::time::{Duration, Instant};

    use crate::sys::Usage;
    use crate::sys::free_memory::{number_after, read};

    /// A count of shared pages is used for this many times as long as it took.
    const COUNT_LIFETIME: u32 = 50;

    /// Adding up the sizes of processes is quick, but counts a page once for each process that
    /// shares it. Counting it once makes the kernel visit every page, so that is done only when the
    /// quick sum is past the limit, and the difference is remembered for a while.
    #[derive(Default)]
    pub struct UsageReader {
        /// By how many bytes the quick sum was too high, and until when that is trusted.
        excess: Option<(u64, Instant)>,
    }

    impl UsageReader {
        /// What the descendants of `reaper` have used, those that have ended included. Memory that
        /// is within `memory_limit` is only an estimate, and memory past it never is.
        pub fn below(&mut self, reaper: u32, memory_limit: Option<u64>) -> Option<Usage> {
            let mut cpu = cpu_of_ended_children(reaper)?;
            let (mut held, mut peak) = (0, 0);
            visit_descendants(reaper, &mut |_, process, threads| {
                cpu += cpu_of_ended_children(process).unwrap_or_default();
                cpu += cpu_of_threads(process).unwrap_or_default();
                let memory = memory(threads).unwrap_or_default();
                held += memory.held;
                peak = memory.peak.max(peak);
            });
            if let Some(limit) = memory_limit.filter(|&limit| held > limit) {
                held = self.without_excess(held, limit, Instant::now, || held_once(reaper));
            }
            let memory = peak.max(held);
            Some(Usage { cpu, memory })
        }

        fn without_excess(
            &mut self,
            quick_sum: u64,
            limit: u64,
            now: impl Fn() -> Instant,
            mut count: impl FnMut() -> u64,
        ) -> u64 {
            let started = now();
            let trusted = self.excess.filter(|&(_, until)| started < until);
            let estimate = trusted.map(|(excess, _)| quick_sum.saturating_sub(excess));
            if let Some(estimate) = estimate.filter(|&estimate| estimate <= limit) {
                return estimate;
            }
            let mut held = count();
            // A process that ends during a count leaves its share to those not yet counted.
            if held > limit {
                held = held.min(count());
            }
            let until = started + (now() - started) * COUNT_LIFETIME;
            self.excess = Some((quick_sum.saturating_sub(held), until));
            held
        }
    }

    /// In bytes, of memory that is in use and not merely reserved.
    #[derive(Default)]
    struct Memory {
        /// Leaves out mapped files, such as libraries, which processes share.
        held: u64,
        peak: u64,
    }

    /// Gives `visit` each one's parent, its own id, and the folders of its threads. Parents come
    /// before their children, so the time of one that ends meanwhile is never counted twice.
    fn visit_descendants(root: u32, visit: &mut dyn FnMut(u32, u32, &[PathBuf])) {
        let mut waiting = vec![(None, root)];
        while let Some((parent, process)) = waiting.pop() {
            let entries = fs::read_dir(format!("/proc/{process}/task"));
            let entries = entries.into_iter().flatten().flatten();
            let threads: Vec<_> = entries.map(|entry| entry.path()).collect();
            parent.inspect(|&parent| visit(parent, process, &threads));
            for thread in threads {
                let list = read(thread.join("children"));
                let children = list.split_whitespace().flat_map(str::parse);
                waiting.extend(children.map(|child| (Some(process), child)));
            }
        }
    }

    fn cpu_of_threads(process: u32) -> Option<Duration> {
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
    fn cpu_of_ended_children(process: u32) -> Option<Duration> {
        let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
        // The name before these fields may hold anything.
        let fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let user_and_system = fields.split_whitespace().skip(13).take(2);
        let ticks: u64 = user_and_system.flat_map(str::parse::<u64>).sum();
        Some(Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32)
    }

    /// Any living thread tells of the whole process. The first thread may have ended.
    fn memory(threads: &[PathBuf]) -> Option<Memory> {
        threads.iter().find_map(|thread| {
            let status = read(thread.join("status"));
            let bytes = |key| number_after(key, &status).map(|kilobytes| kilobytes << 10);
            Some(Memory {
                peak: bytes("VmHWM:")?,
                held: bytes("RssAnon:").unwrap_or(0) + bytes("RssShmem:").unwrap_or(0),
            })
        })
    }

    /// What the descendants of `reaper` hold, with each page divided among those that share it.
    fn held_once(reaper: u32) -> u64 {
        let mut total = 0;
        visit_descendants(reaper, &mut |parent, process, threads| {
            if have_one_address_space(parent, process) {
                return;
            }
            let share = threads.iter().find_map(|thread| {
                let sums = read(thread.join("smaps_rollup"));
                let of_files = number_after("Pss_File:", &sums).unwrap_or(0);
                Some(number_after("Pss:", &sums)?.saturating_sub(of_files) << 10)
            });
            // A process can forbid us to read its share, and is then charged for all its pages.
            let whole = memory(threads).unwrap_or_default().held;
            total += whole.min(share.unwrap_or(whole));
        });
        total
    }

    /// True of a child between `vfork` and `exec`, which is how most runtimes start a program.
    fn have_one_address_space(parent: u32, child: u32) -> bool {
        const KCMP_VM: libc::c_long = 1;
        let [parent, child, unused] = [parent, child, 0].map(|number| number as libc::c_long);
        // SAFETY: this call takes only numbers, and changes nothing.
        unsafe { libc::syscall(libc::SYS_kcmp, parent, child, KCMP_VM, unused, unused) == 0 }
    }

    #[cfg(test)]
    mod tests {
        use std::cell::Cell;

        use super::*;

        #[test]
        fn shared_pages_are_counted_seldom_but_always_before_a_forfeit() {
            let (time, mut reader) = (Cell::new(Instant::now()), UsageReader::default());
            let pass = |milliseconds| time.set(time.get() + Duration::from_millis(milliseconds));
            // Each count takes 10 ms, and all of `counts` must be asked for.
            let mut held = |quick_sum, counts: &[u64]| {
                let mut counts = counts.iter();
                let count = || {
                    pass(10);
                    *counts.next().expect("no further count")
                };
                let held = reader.without_excess(quick_sum, 500, || time.get(), count);
                assert_eq!(counts.len(), 0);
                held
            };
            assert_eq!(held(750, &[150]), 150);
            pass(400);
            assert_eq!(held(760, &[]), 160);
            // More children, which share the same pages. One of them ends during the first count.
            assert_eq!(held(1500, &[510, 170]), 170);
            // They write to those pages, which leaves the quick sum as it was.
            pass(1000);
            assert_eq!(held(1500, &[900, 950]), 900);
        }
    }
}
