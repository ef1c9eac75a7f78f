//! The wall clock, read cheaply enough to time every turn of the quickest agent.
//!
//! The system's clock takes longer to read than a random move takes to make. So it is read a few
//! times a millisecond at most, and the CPU's own counter fills in the time between. The counter is
//! never trusted further than that, so one that jumps or drifts can do no harm.
//!
//! This is our own code because `Instant` would add about half to the time of the quickest move,
//! and the quanta crate, which is no quicker to read, spins at start-up to calibrate (for up to
//! 200 ms on a busy machine) and then trusts the counter for good.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::Instant;

/// How far the counter is trusted: about 0.2 ms.
const REACH: u64 = 1 << 19;
/// If reading the clock takes more ticks than this, the thread was interrupted.
const SLOWEST_READING: u64 = 1 << 10;
/// No counter worth using needs more nanoseconds for a tick.
const SLOWEST_TICK: u64 = 4;
const FRACTION_BITS: u32 = 24;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

thread_local! {
    static ANCHOR: Cell<Anchor> = const { Cell::new(Anchor::NONE) };
}

/// Nanoseconds since a moment early in the process. It may step back by a few.
#[inline]
pub(super) fn now() -> u64 {
    let estimate = ticks().and_then(|ticks| ANCHOR.get().estimate(ticks));
    estimate.unwrap_or_else(read_the_clock)
}

#[cold]
fn read_the_clock() -> u64 {
    let (before, nanos, after) = (ticks(), EPOCH.elapsed().as_nanos() as u64, ticks());
    if let Some((before, after)) = before.zip(after)
        && after.wrapping_sub(before) < SLOWEST_READING
    {
        ANCHOR.set(ANCHOR.get().moved(after, nanos));
    }
    nanos
}

#[inline]
fn ticks() -> Option<u64> {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it touches no memory.
    return Some(unsafe { std::arch::x86_64::_rdtsc() });
    #[cfg(not(target_arch = "x86_64"))]
    None
}

/// The counter and the clock at one moment.
#[derive(Clone, Copy)]
struct Anchor {
    ticks: u64,
    nanos: u64,
    /// In fixed point, and 0 until it has been measured.
    nanos_per_tick: u64,
}

impl Anchor {
    const NONE: Self = Self {
        ticks: 0,
        nanos: 0,
        nanos_per_tick: 0,
    };

    #[inline]
    fn estimate(self, ticks: u64) -> Option<u64> {
        let passed = ticks.wrapping_sub(self.ticks);
        let is_near = passed < REACH && self.nanos_per_tick != 0;
        is_near.then(|| self.nanos + ((passed * self.nanos_per_tick) >> FRACTION_BITS))
    }

    /// The anchor after a new reading. The rate comes only from readings that are close together,
    /// with no room for the machine to have slept between them.
    fn moved(self, ticks: u64, nanos: u64) -> Self {
        let passed = ticks.wrapping_sub(self.ticks);
        let took = nanos.saturating_sub(self.nanos);
        let nanos_per_tick = match passed / REACH {
            0 => return self,
            1..8 if took < passed * SLOWEST_TICK => (took << FRACTION_BITS) / passed,
            _ => self.nanos_per_tick,
        };
        Self {
            ticks,
            nanos,
            nanos_per_tick,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a 2 GHz counter.
    fn measured() -> Anchor {
        let first = Anchor::NONE.moved(100 * REACH, 7);
        assert_eq!(first.estimate(100 * REACH), None);
        first.moved(102 * REACH, 7 + REACH)
    }

    #[test]
    fn the_counter_fills_in_only_the_time_just_after_a_reading() {
        let anchor = measured();
        assert_eq!(anchor.estimate(102 * REACH + 80), Some(47 + REACH));
        assert_eq!(anchor.estimate(103 * REACH), None);
        assert_eq!(anchor.estimate(102 * REACH - 1), None);
    }

    #[test]
    fn a_counter_that_jumps_or_stands_still_leaves_the_rate_as_it_was() {
        for (ticks, nanos) in [(5, 2 * REACH), (1 << 60, 2 * REACH), (104 * REACH, 1 << 50)] {
            let anchor = measured().moved(ticks, nanos);
            assert_eq!(anchor.estimate(ticks + 80), Some(nanos + 40));
        }
    }

    #[test]
    fn it_keeps_with_the_system_clock() {
        let true_time = || EPOCH.elapsed().as_nanos() as u64;
        let (start, margin) = (true_time(), SLOWEST_TICK * REACH);
        while true_time() < start + 10 * margin {
            let (before, stamp, after) = (true_time(), now(), true_time());
            assert!(before < stamp + margin && stamp < after + margin);
        }
    }
}
