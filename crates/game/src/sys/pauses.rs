//! Noticing that this whole process was paused.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

/// A gap between two checks that counts as a pause: several times the usual gap, and less than the
/// usual limit of a turn.
const STALL: Duration = Duration::from_millis(250);

/// The date advances while a machine sleeps, and `Instant` may not. A gap this large means sleep.
const SLEEP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// How far `Instant` advanced meanwhile.
    pub length: Duration,
    /// Whether the process was stopped or the machine asleep. If not, it may have been frozen with
    /// its container, or only kept waiting by a crowded machine.
    pub is_suspension: bool,
}

/// Must be checked every few tens of milliseconds.
pub struct PauseWatch {
    continued: Arc<AtomicBool>,
    #[cfg(unix)]
    handler: Option<signal_hook::SigId>,
    last_check: (Instant, SystemTime),
}

impl PauseWatch {
    pub fn start() -> Self {
        let continued = Arc::new(AtomicBool::new(false));
        Self {
            // Without the handler, a stop is still seen as a stall.
            #[cfg(unix)]
            handler: signal_hook::flag::register(
                signal_hook::consts::SIGCONT,
                Arc::clone(&continued),
            )
            .ok(),
            continued,
            last_check: (Instant::now(), SystemTime::now()),
        }
    }

    /// The pause since the last check, if there was one.
    pub fn check(&mut self) -> Option<Pause> {
        self.check_at(Instant::now(), SystemTime::now())
    }

    fn check_at(&mut self, now: Instant, date: SystemTime) -> Option<Pause> {
        let (then, earlier_date) = std::mem::replace(&mut self.last_check, (now, date));
        let length = now.saturating_duration_since(then);
        let slept = date
            .duration_since(earlier_date)
            .is_ok_and(|passed| passed > length + SLEEP);
        let is_suspension = self.continued.swap(false, Ordering::Relaxed) || slept;
        (is_suspension || length > STALL).then_some(Pause {
            length,
            is_suspension,
        })
    }
}

#[cfg(unix)]
impl Drop for PauseWatch {
    fn drop(&mut self) {
        self.handler.map(signal_hook::low_level::unregister);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleep_is_a_suspension_and_a_long_gap_only_a_stall() {
        let mut watch = PauseWatch::start();
        for (passed, on_the_calendar, expected) in [
            (50, 50, None),
            (50, 60_000, Some(true)),
            (900, 900, Some(false)),
        ] {
            let (now, date) = watch.last_check;
            let pause = watch.check_at(
                now + Duration::from_millis(passed),
                date + Duration::from_millis(on_the_calendar),
            );
            assert_eq!(pause.map(|pause| pause.is_suspension), expected);
        }
    }
}
