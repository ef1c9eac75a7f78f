//! What machine this is, for the record of a run.

use std::num::NonZeroUsize;

/// The cores that this process may use, after affinity masks and container quotas.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// The cores of the whole machine, by which many libraries size themselves whatever the quota.
pub fn total_cores() -> usize {
    let cpu_info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let listed = cpu_info
        .lines()
        .filter(|line| line.starts_with("processor"));
    listed.count().max(cores())
}

/// What decides how much an agent gets done in its time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    /// Like `linux x86_64`.
    pub system: String,
    /// The processor's model, where the system tells it.
    pub cpu: Option<String>,
    pub cores: usize,
}

impl Machine {
    pub fn current() -> Self {
        use std::env::consts::{ARCH, OS};
        let cpu_info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let mut fields = cpu_info.lines().filter_map(|line| line.split_once(':'));
        let model = fields.find(|(key, _)| key.trim() == "model name");
        Self {
            system: format!("{OS} {ARCH}"),
            cpu: model.map(|(_, name)| name.trim().to_owned()),
            cores: cores(),
        }
    }
}
