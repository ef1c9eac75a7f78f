//! The keys that limit what an entrant's process may do: `memory_mb`, `sandbox` and `expose`.

use std::path::PathBuf;

use arena2048_game::options::{Options, PrepareError, ProcessContext, Value};
use arena2048_game::sys::{self, CAN_WATCH_PROCESSES, Launch};

use super::program::{Lifetime, Program};
use super::sandbox::{self, Visible};
use super::seat::seat_maker;
use crate::kinds::SeatMaker;

const MOST_MEMORY_MB: u64 = 1 << 30;

/// The system's limit on what one process reserves, in MB. It still applies between our readings,
/// and while the other side thinks. Runtimes reserve far more than they use, and the more the larger
/// the machine, so it is set loosely.
fn backstop_mb(memory_mb: u64, machine_cores: u64, machine_mb: u64) -> u64 {
    // Each copy of OpenBLAS takes 41 MB a core, and numpy and scipy bring one each.
    let for_threads = 128 * machine_cores;
    // Java starts with a heap of a 64th, and its collector may add over half as much again.
    let for_heap = machine_mb / 32;
    2 * memory_mb + 1024 + for_threads + for_heap
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Containment {
    memory_mb: Option<u64>,
    sandbox: bool,
    exposed: Vec<PathBuf>,
}

impl Containment {
    /// No key has a default to record, since most entrants have no process.
    pub fn read(options: &mut Options) -> Self {
        let read_memory = |value: &Value| {
            let megabytes = u64::try_from(value.as_integer()?).ok()?;
            let is_allowed = (1..=MOST_MEMORY_MB).contains(&megabytes);
            is_allowed.then_some((megabytes, Value::Integer(megabytes as i64)))
        };
        let expected = format!("a whole number of megabytes from 1 to {MOST_MEMORY_MB}");
        let memory_mb = options.custom("memory_mb", &expected, None, "", read_memory);
        let sandbox = options.optional_flag("sandbox", "").unwrap_or(false);
        let exposed = options.paths("expose", "");

        for (key, is_used) in [("memory_mb", memory_mb.is_some()), ("sandbox", sandbox)] {
            if is_used && !CAN_WATCH_PROCESSES {
                options.reject(key, "this needs Linux");
            }
        }
        if exposed.is_some() && !sandbox {
            options.reject("expose", "it has no effect without `sandbox = true`");
        }
        Self {
            memory_mb,
            sandbox,
            exposed: exposed.unwrap_or_default(),
        }
    }

    pub fn needs_process(&self) -> bool {
        *self != Self::default()
    }

    pub fn is_sandboxed(&self) -> bool {
        self.sandbox
    }

    /// Seats for `launch`, within these limits. `visible` is what it needs to see.
    pub(super) fn seats(
        &self,
        mut launch: Launch,
        lifetime: Lifetime,
        mut visible: Visible,
        process_context: &ProcessContext,
    ) -> Result<SeatMaker, PrepareError> {
        if self.sandbox {
            visible.shared.extend_from_slice(&self.exposed);
            launch = sandbox::enclose(launch, &visible, process_context)?;
        }
        launch.allocation_limit = self.memory_mb.map(|limit| {
            let machine_mb = sys::total_memory().unwrap_or(0) >> 20;
            backstop_mb(limit, sys::total_cores() as u64, machine_mb) << 20
        });
        let children = process_context.children.clone();
        Ok(seat_maker(Program::new(
            launch,
            lifetime,
            self.memory_mb,
            children,
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_backstop_has_room_for_what_small_bots_reserve_on_large_machines() {
        // The cores, the GB, and `VmData` in MB of a program that uses about 60 to 110 MB.
        let java_17_with_parallel_gc = [(2, 24, 638), (64, 128, 3324), (256, 1024, 25_720)];
        let numpy_with_scipy = [(2, 4, 182), (64, 16, 5143)];
        for (cores, gigabytes, reserved) in
            java_17_with_parallel_gc.into_iter().chain(numpy_with_scipy)
        {
            let backstop = backstop_mb(100, cores, gigabytes << 10);
            assert!(
                (reserved + 200..reserved * 4 + 1024).contains(&backstop),
                "{backstop}"
            );
        }
    }
}
