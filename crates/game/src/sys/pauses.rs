//! Noticing that this process stood still.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

/// Several times the usual gap between two looks, and less than the usual limit of a turn.
const STALL: Duration = Duration::from_millis(250);

/// The calendar runs on while a machine sleeps, and the clock of `Instant` may not.
const SLEEP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// How far `Instant` ran on meanwhile.
    pub length: Duration,
    /// Whether the process was stopped or the machine asleep. If not, it may have been frozen with
    /// its container, or only kept waiting by a crowded machine.
    pub is_suspension: bool,
}

/// Must be asked every few tens of milliseconds.
pub struct PauseWatch {
    continued: Arc<AtomicBool>,
    #[cfg(unix)]
    handler: Option<signal_hook::SigId>,
    last_look: (Instant, SystemTime),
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
            last_look: (Instant::now(), SystemTime::now()),
        }
    }

    /// The pause since the last look, if there was one.
    pub fn look(&mut self) -> Option<Pause> {
        self.look_at(Instant::now(), SystemTime::now())
    }

    fn look_at(&mut self, now: Instant, date: SystemTime) -> Option<Pause> {
        let (then, earlier_date) = std::mem::replace(&mut self.last_look, (now, date));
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
            let (now, date) = watch.last_look;
            let pause = watch.look_at(
                now + Duration::from_millis(passed),
                date + Duration::from_millis(on_the_calendar),
            );
            assert_eq!(pause.map(|pause| pause.is_suspension), expected);
        }
    }
}
