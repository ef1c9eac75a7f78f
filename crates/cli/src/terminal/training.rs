//! The progress of `train`.

use std::time::{Duration, Instant};

use arena2048_ai::learn::TrainingStats;
use arena2048_tournament::report::words::{self, counted};

use super::bar::Bar;
use super::console::Console;

/// A bar on a terminal, and elsewhere a line now and then.
pub(crate) struct TrainingProgress {
    bar: Bar,
    quiet: bool,
    started: Instant,
    next_line: Duration,
}

impl TrainingProgress {
    pub fn new(quiet: bool) -> Self {
        Self {
            bar: Bar::new("{wide_bar} {percent}%, {elapsed}\n{wide_msg}", quiet),
            quiet,
            started: Instant::now(),
            next_line: Duration::from_secs(2),
        }
    }

    pub fn show(&mut self, share_done: f64, status: String) {
        let elapsed = self.started.elapsed();
        if !self.bar.is_hidden() {
            self.bar.set_share(share_done);
            self.bar.set_message(status);
        } else if !self.quiet && elapsed >= self.next_line {
            self.next_line = elapsed + elapsed.min(Duration::from_secs(60));
            Console::note(format_args!("{} s, {status}", elapsed.as_secs()));
        }
    }
}

/// `9,000 games: recent mean 81,204; 2048 in 95%, 4096 in 80%, 8192 in 21%`.
pub(crate) fn training_status(games: u64, recent: &TrainingStats) -> String {
    let games = counted(games, "game");
    if recent.games == 0 {
        return games;
    }
    let best = recent.best_rank().max(1);
    let reach = |rank: usize| {
        format!(
            "{} in {}",
            1_u64 << rank,
            words::percent(recent.reach(rank))
        )
    };
    let reaches: Vec<_> = (best.saturating_sub(2).max(1)..=best).map(reach).collect();
    let mean = words::score(recent.mean_score());
    format!("{games}: recent mean {mean}; {}", reaches.join(", "))
}
