//! Whether a game is playing by itself, and how fast.

use std::fmt;
use std::time::{Duration, Instant};

/// Moves a second. The step after the last is full speed.
const SPEEDS: [u32; 8] = [1, 2, 5, 10, 20, 50, 200, 1000];

pub(crate) struct Playback {
    /// Moves a second; 0 is no limit.
    speed: u32,
    pub(super) is_running: bool,
    last_move: Instant,
}

impl Playback {
    pub fn new(speed: u32, is_running: bool) -> Self {
        Self {
            speed,
            is_running,
            last_move: Instant::now(),
        }
    }

    pub(super) fn faster(&mut self) {
        let above = SPEEDS.into_iter().find(|&step| step > self.speed);
        self.speed = above.filter(|_| self.speed != 0).unwrap_or(0);
    }

    pub(super) fn slower(&mut self) {
        let is_below = |&step: &u32| step < self.speed || self.speed == 0;
        self.speed = SPEEDS.into_iter().rfind(is_below).unwrap_or(1);
    }

    /// The time until the next move, unless it is paused.
    pub(super) fn wait(&self) -> Option<Duration> {
        let interval = Duration::from_secs(1).checked_div(self.speed);
        let left = |interval: Duration| interval.saturating_sub(self.last_move.elapsed());
        self.is_running.then(|| left(interval.unwrap_or_default()))
    }

    /// Whether a move is due. If so, the wait for the next one starts.
    pub(super) fn take_move(&mut self) -> bool {
        let is_due = self.wait() == Some(Duration::ZERO);
        if is_due {
            self.last_move = Instant::now();
        }
        is_due
    }
}

impl fmt::Display for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.speed {
            0 => f.write_str("Full speed")?,
            speed => write!(f, "{speed}/s")?,
        }
        f.write_str(if self.is_running { "" } else { ", paused" })
    }
}
