//! How much more memory this process may take.

use std::fs;

/// The bytes that this process could still take, where the system tells.
pub fn available_memory() -> Option<u64> {
    let read = |path| fs::read_to_string(path).ok();
    let of_machine = read("/proc/meminfo").and_then(|text| {
        let line = text
            .lines()
            .find_map(|line| line.strip_prefix("MemAvailable:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    });
    let of_container = read("/sys/fs/cgroup/memory.max").and_then(|text| text.trim().parse().ok());
    of_machine.into_iter().chain(of_container).min()
}
