//! How much memory the machine has, and how much more of it this process may take.

use std::fs;
use std::path::{Path, PathBuf};

/// The names that one version of cgroups gives to its figures.
struct CgroupVersion {
    file_system: &'static str,
    /// As `/proc/self/cgroup` lists it. Version 2 names none.
    controller: &'static str,
    limit_file: &'static str,
    usage_file: &'static str,
    /// The keys in `memory.stat` of caches, which count as used but are given up on demand.
    caches: &'static [&'static str],
}

const CGROUP_VERSIONS: [CgroupVersion; 2] = [
    CgroupVersion {
        file_system: "cgroup",
        controller: "memory",
        limit_file: "memory.limit_in_bytes",
        usage_file: "memory.usage_in_bytes",
        caches: &["total_active_file", "total_inactive_file"],
    },
    CgroupVersion {
        file_system: "cgroup2",
        controller: "",
        limit_file: "memory.max",
        usage_file: "memory.current",
        caches: &["active_file", "inactive_file", "slab_reclaimable"],
    },
];

/// The bytes that this process could still take, where the system tells. That is the least of what
/// is free in the machine, in the process's cgroup, and in each cgroup above that.
pub fn available_memory() -> Option<u64> {
    available_under(Path::new("/"))
}

/// The bytes of the whole machine, whatever limit this process is under.
pub fn total_memory() -> Option<u64> {
    Some(number_after("MemTotal:", &read("/proc/meminfo".into()))? << 10)
}

/// The number on the line that starts with `key`, in a file of the kernel's.
pub(super) fn number_after(key: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        (words.next()? == key).then(|| words.next()?.parse().ok())?
    })
}

/// Empty if the file cannot be read.
pub(super) fn read(file: PathBuf) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}

fn available_under(root: &Path) -> Option<u64> {
    let in_machine = number_after("MemAvailable:", &read(root.join("proc/meminfo")));
    let mut amounts = Vec::from_iter(in_machine.map(|kilobytes| kilobytes << 10));
    let memberships = read(root.join("proc/self/cgroup"));
    let mounts = read(root.join("proc/self/mountinfo"));
    for version in &CGROUP_VERSIONS {
        let Some(own) = version.own_group(&memberships) else {
            continue;
        };
        for (top, folder) in mounts.lines().filter_map(|line| version.mount(line)) {
            let folder = root.join(folder.trim_start_matches('/'));
            let groups = own.strip_prefix(top).into_iter().flat_map(Path::ancestors);
            amounts.extend(groups.filter_map(|group| version.free_in(&folder.join(group))));
        }
    }
    amounts.into_iter().min()
}

impl CgroupVersion {
    fn own_group<'a>(&self, memberships: &'a str) -> Option<&'a Path> {
        memberships.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            let is_ours = controllers.split(',').any(|name| name == self.controller);
            is_ours.then_some(Path::new(group))
        })
    }

    /// The topmost group that a line of `mountinfo` shows, and the folder where it does. In a
    /// container, that group is often the container's own.
    fn mount(&self, line: &str) -> Option<(String, String)> {
        let (place, source) = line.split_once(" - ")?;
        let unescape = |path: &str| path.replace(r"\040", " ").replace(r"\134", r"\");
        let mut paths = place.split(' ').skip(3).map(unescape);
        let is_ours = source.split(' ').next() == Some(self.file_system);
        is_ours.then(|| paths.next().zip(paths.next()))?
    }

    /// `None` if the group has no limit.
    fn free_in(&self, group: &Path) -> Option<u64> {
        let number = |file| read(group.join(file)).trim().parse::<u64>().ok();
        let limit = number(self.limit_file)?;
        let figures = read(group.join("memory.stat"));
        let figure = |key: &&str| number_after(key, &figures);
        // Version 1 also tells the limit of the groups above, which a container cannot see.
        let limit = limit.min(figure(&"hierarchical_memory_limit").unwrap_or(limit));
        let cached = self.caches.iter().filter_map(figure).sum();
        let used = number(self.usage_file).unwrap_or(0).saturating_sub(cached);
        Some(limit.saturating_sub(used))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const V2: &str = "30 23 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";
    const NO_V1_LIMIT: &str = "9223372036854771712";

    /// On a machine with 1,024,000 bytes free.
    fn available(memberships: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let of_proc = [
            ("proc/meminfo", "MemFree: 7 kB\nMemAvailable:   1000 kB\n"),
            ("proc/self/cgroup", memberships),
            ("proc/self/mountinfo", mounts),
        ];
        for (name, text) in of_proc.iter().chain(files) {
            let file = root.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        available_under(root.path())
    }

    #[test]
    fn without_a_lower_limit_it_is_what_the_machine_has_free() {
        for limit in ["max\n", "5000000\n", ""] {
            let files = [("cg/job/memory.max", limit), ("cg/other/memory.max", "1")];
            assert_eq!(available("0::/job\n", V2, &files), Some(1_024_000));
        }
        assert_eq!(available_under(tempfile::tempdir().unwrap().path()), None);
    }

    #[test]
    fn the_fullest_group_above_decides_and_its_caches_are_free() {
        let figures = "file 450\nshmem 100\ninactive_file 300\nactive_file 50\nslab_reclaimable 7";
        let files = [
            ("cg/slurm/job_7/step_0/task_0/memory.max", "max\n"),
            ("cg/slurm/job_7/step_0/memory.max", "800\n"),
            ("cg/slurm/job_7/step_0/memory.current", "100\n"),
            ("cg/slurm/job_7/memory.max", "1000\n"),
            ("cg/slurm/job_7/memory.current", "900\n"),
            ("cg/slurm/job_7/memory.stat", figures),
        ];
        let own = "0::/slurm/job_7/step_0/task_0\n";
        assert_eq!(available(own, V2, &files), Some(457));
    }

    #[test]
    fn a_group_past_its_limit_has_nothing_free() {
        let files = [("cg/memory.max", "1000"), ("cg/memory.current", "1001")];
        assert_eq!(available("0::/\n", V2, &files), Some(0));
    }

    #[test]
    fn version_1_is_read_beside_version_2() {
        let mounts = format!("{V2}\n40 36 0:36 / /v1 rw - cgroup cgroup rw,cpu,memory");
        let figures = "inactive_file 1\ntotal_inactive_file 200\ntotal_active_file 30\n";
        let files = [
            ("v1/memory.limit_in_bytes", NO_V1_LIMIT),
            ("v1/job/memory.limit_in_bytes", "1000\n"),
            ("v1/job/memory.usage_in_bytes", "600\n"),
            ("v1/job/memory.stat", figures),
            ("v1/job/step/memory.limit_in_bytes", NO_V1_LIMIT),
            ("v1/other/memory.limit_in_bytes", "1"),
        ];
        let own = "5:pids:/other\n4:cpu,memory:/job/step\n0::/\n";
        assert_eq!(available(own, &mounts, &files), Some(630));
    }

    #[test]
    fn a_container_sees_only_its_own_part_of_the_groups() {
        let mounts = r"40 36 0:36 /pod\134x2d1/box /v\0401 ro - cgroup cgroup rw,memory";
        let own = r"4:memory:/pod\x2d1/box/inner";
        let files = [
            ("v 1/memory.limit_in_bytes", NO_V1_LIMIT),
            ("v 1/memory.stat", "hierarchical_memory_limit 900\n"),
            ("v 1/inner/memory.limit_in_bytes", "500"),
        ];
        assert_eq!(available(own, mounts, &files), Some(500));
        assert_eq!(available(own, mounts, &files[..2]), Some(900));
    }
}
