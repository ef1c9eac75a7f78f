//! The progress of a tuning.

use arena2048_tournament::report::words::{self, counted};
use arena2048_tournament::tuning::Tuner;

use super::bar::Bar;
use super::console::Console;

/// Without a terminal, a line is printed once in this many rounds.
const ROUNDS_PER_LINE: usize = 10;

pub(crate) struct TuningProgress {
    bar: Bar,
    quiet: bool,
}

impl TuningProgress {
    pub fn new(quiet: bool) -> Self {
        let bar = Bar::new("{bar:20} {percent}%  {wide_msg}", quiet);
        Self { bar, quiet }
    }

    pub fn show_share(&self, share: f64) {
        self.bar.set_share(share.min(1.0));
    }

    /// Shows how the latest round went, if it is whole.
    pub fn show_round(&self, tuner: &Tuner) {
        let (round, trials) = (tuner.rounds(), tuner.trials());
        let latest = trials.chunk_by(|a, b| a.round == b.round).next_back();
        let Some(latest) = latest.filter(|trials| trials[0].round == round as u64) else {
            return;
        };
        let mean = latest.iter().map(|trial| trial.mean_score).sum::<f64>() / latest.len() as f64;
        let line = words::printable(&format!(
            "{}, mean {}; best {}",
            counted(tuner.games_played(), "game"),
            words::score(mean),
            tuner.assignments(&tuner.best()).join(" ")
        ));
        if !self.bar.is_hidden() {
            self.bar.set_message(line);
        } else if !self.quiet && round % ROUNDS_PER_LINE == 1 {
            Console::note(line);
        }
    }
}
