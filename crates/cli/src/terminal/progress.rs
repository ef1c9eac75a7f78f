//! The progress bar of a run, and the warnings that come up during it.

use std::collections::HashSet;

use arena2048_game::agent::{ByRole, Role};
use arena2048_tournament::report::words::{self, counted};
use arena2048_tournament::runner::Progress;

use super::bar::Bar;
use super::console::Console;

/// A class of 200 may have 50 faulty entrants, and the results list them all.
const MAX_FORFEIT_WARNINGS: usize = 10;

/// The bar is cleared on drop.
pub(crate) struct RunProgress {
    bar: Bar,
    quiet: bool,
    shows_forfeits: bool,
    /// The entrants whose first forfeit has been shown.
    forfeiters: HashSet<(Role, String)>,
}

impl RunProgress {
    pub fn new(quiet: bool) -> Self {
        Self {
            bar: Bar::new("{wide_bar} {percent}%  preparing {msg}", quiet),
            quiet,
            shows_forfeits: true,
            forfeiters: HashSet::new(),
        }
    }

    /// For a command that lists the forfeits itself.
    pub fn without_forfeits(self) -> Self {
        Self {
            shows_forfeits: false,
            ..self
        }
    }

    pub fn show(&mut self, progress: Progress) {
        match progress {
            Progress::Preparing { entrant, share, .. } => {
                self.bar.set_message(entrant.name().to_owned());
                self.bar.set_share(share);
            }
            Progress::Remaining(games) => {
                if !self.bar.message().is_empty() {
                    self.bar.set_message("");
                    self.bar
                        .set_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
                    self.bar.reset();
                }
                self.bar.set_length(self.bar.position() + games);
            }
            Progress::Played {
                player,
                computer,
                record,
                ..
            } => {
                self.bar.inc(1);
                if let Some(role) = record
                    .outcome()
                    .forfeited_by()
                    .filter(|_| self.shows_forfeits)
                {
                    let name = ByRole { player, computer }[role].name();
                    let game = record.deal().game();
                    self.warn_of_first_forfeit(
                        role,
                        name,
                        &format!("game {game}, {}", record.detail()),
                    );
                }
            }
            Progress::SetAside { games, folder, .. } => self.warn(&format!(
                "set aside {} in {}",
                counted(games, "game"),
                folder.display()
            )),
            Progress::Isolated(entrant) => self.warn(&format!(
                "the {} `{}` is stuck, and plays on in a process of its own",
                entrant.role(),
                entrant.name()
            )),
            Progress::Warning(warning) => self.warn(warning),
            Progress::Withdrawn(withdrawal) if withdrawal.changed_file.is_some() => {
                self.warn(&format!(
                    "the {} `{}` plays no more games: {}",
                    withdrawal.role(),
                    withdrawal.name(),
                    withdrawal.reason()
                ))
            }
            Progress::Withdrawn(withdrawal) => self.warn(&format!(
                "the {} `{}` is stuck, and plays no more games",
                withdrawal.role(),
                withdrawal.name()
            )),
            _ => {}
        }
    }

    /// Shows the estimate in place of the bar. Without a terminal, a line is printed each time `deals` doubles.
    pub fn show_estimate(&self, deals: u64, estimate: impl FnOnce() -> String) {
        let line = || format!("{}: {}", counted(deals, "deal"), estimate());
        if !self.bar.is_hidden() {
            if deals == 1 {
                self.bar.set_template("{spinner} {prefix}");
            }
            self.bar.set_prefix(line());
        } else if !self.quiet && deals >= 16 && deals.is_power_of_two() {
            Console::note(line());
        }
    }

    fn warn_of_first_forfeit(&mut self, role: Role, name: &str, what: &str) {
        let shown = self.forfeiters.len();
        if shown > MAX_FORFEIT_WARNINGS || !self.forfeiters.insert((role, name.to_owned())) {
            return;
        }
        self.warn(&match shown {
            MAX_FORFEIT_WARNINGS => {
                "more entrants have forfeited; see `detail` in games.csv".to_owned()
            }
            _ => format!("the {role} `{name}` forfeited {what}"),
        });
    }

    fn warn(&self, text: &str) {
        self.bar.suspend(|| Console::warn(words::printable(text)));
    }
}

/// A bar for one long piece of work, drawn and cleared like that of a run.
pub(crate) struct WorkProgress(Bar);

impl WorkProgress {
    pub fn new(label: &str) -> Self {
        let bar = Bar::new("{wide_bar} {percent}%  {msg}, {elapsed}", false);
        bar.set_message(label.to_owned());
        Self(bar)
    }

    pub fn show(&self, share: f64) {
        self.0.set_share(share);
    }
}
