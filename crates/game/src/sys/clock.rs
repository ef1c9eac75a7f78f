//! Reading the time, from the system or from a clock that a test advances by hand.

use std::time::{Duration, Instant};

/// Whether this system can tell how much CPU time a thread has used.
pub const HAS_CPU_CLOCK: bool = cfg!(unix);

/// Where the time comes from.
#[derive(Clone, Debug, Default)]
pub enum Clock {
    #[default]
    System,
    Fake(FakeClock),
}

impl Clock {
    #[inline]
    pub fn now(&self) -> Instant {
        match self {
            Self::System => Instant::now(),
            Self::Fake(fake) => fake.now(),
        }
    }

    /// In nanoseconds from an arbitrary start. It is quicker than [`now`](Self::now).
    #[inline]
    fn stamp(&self) -> u64 {
        match self {
            Self::System => super::stamps::now(),
            Self::Fake(fake) => fake.stamp(),
        }
    }

    #[inline(never)]
    fn thread_cpu(&self) -> Duration {
        match self {
            Self::System => thread_cpu(),
            Self::Fake(fake) => fake.cpu(),
        }
    }
}

#[cfg(unix)]
fn thread_cpu() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

#[cfg(not(unix))]
fn thread_cpu() -> Duration {
    Duration::ZERO
}

/// Times one call on the current thread.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch<'a> {
    clock: &'a Clock,
    started: u64,
    /// Read only when it is charged, since it costs many times as much as the wall clock.
    cpu_started: Option<Duration>,
}

impl<'a> Stopwatch<'a> {
    #[inline]
    pub fn wall(clock: &'a Clock) -> Self {
        Self {
            clock,
            started: clock.stamp(),
            cpu_started: None,
        }
    }

    pub fn cpu(clock: &'a Clock) -> Self {
        Self {
            cpu_started: Some(clock.thread_cpu()),
            ..Self::wall(clock)
        }
    }

    #[inline]
    pub fn wall_time(&self) -> Duration {
        match self.clock.stamp().saturating_sub(self.started) {
            // This spares nearly every turn a division.
            nanos @ ..1_000_000_000 => Duration::new(0, nanos as u32),
            nanos => Duration::from_nanos(nanos),
        }
    }

    /// `None` unless the stopwatch was started for CPU time.
    #[inline(always)]
    pub fn cpu_time(&self) -> Option<Duration> {
        let started = self.cpu_started?;
        Some(self.clock.thread_cpu().saturating_sub(started))
    }

    /// The time that counts against a limit.
    #[inline]
    pub fn charged(&self) -> Duration {
        self.cpu_time().unwrap_or_else(|| self.wall_time())
    }
}

pub use fake::FakeClock;

mod fake {
    use std::sync::{Arc, Mutex};
    use std::time::{Duration, Instant};

    /// A clock that moves only when told to. Clones share one time.
    #[derive(Clone, Debug)]
    pub struct FakeClock {
        wall_and_cpu: Arc<Mutex<(Instant, Duration)>>,
        step: Duration,
        made: Instant,
    }

    impl Default for FakeClock {
        fn default() -> Self {
            Self::new()
        }
    }

    impl FakeClock {
        pub fn new() -> Self {
            Self::ticking(Duration::ZERO)
        }

        /// Also moves by `step` each time that it is read, for code that polls it.
        pub fn ticking(step: Duration) -> Self {
            let made = Instant::now();
            let wall_and_cpu = Arc::new(Mutex::new((made, Duration::ZERO)));
            Self {
                wall_and_cpu,
                step,
                made,
            }
        }

        /// Advances only wall time.
        pub fn sleep(&self, time: Duration) {
            self.wall_and_cpu.lock().unwrap().0 += time;
        }

        /// Advances wall time and CPU time.
        pub fn work(&self, time: Duration) {
            self.sleep(time);
            self.wall_and_cpu.lock().unwrap().1 += time;
        }

        pub fn now(&self) -> Instant {
            self.work(self.step);
            self.wall_and_cpu.lock().unwrap().0
        }

        pub(super) fn stamp(&self) -> u64 {
            (self.now() - self.made).as_nanos() as u64
        }

        pub(super) fn cpu(&self) -> Duration {
            self.work(self.step);
            self.wall_and_cpu.lock().unwrap().1
        }
    }
}
