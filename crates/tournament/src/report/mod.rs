//! What the games add up to: standings for each Computer, and Players compared in pairs.

mod board;
mod chart;
pub mod comparison;
mod computers;
mod duel;
mod error;
mod games;
mod grades;
mod json;
mod mistakes;
mod page;
mod pairs;
mod rank;
mod read;
mod remarks;
mod roster;
mod row;
mod sample;
mod save;
mod standing;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
pub mod words;

use std::collections::BTreeMap;
use std::path::Path;

pub use board::Board;
pub use chart::learning_curve;
pub use computers::ComputerStanding;
pub use error::{ReportError, Trouble};
pub use games::Games;
pub use grades::{Grade, Status};
pub use mistakes::loss_in_words;
pub use pairs::Pair;
pub use rank::Rank;
use read::Source;
pub use read::{folder_of_games, is_run, newest_run};
pub use remarks::Remark;
pub use save::{FILES, conclude, conclude_early};
pub use standing::Standing;

use crate::results::Table;

/// The standings of a set of games.
#[derive(Clone, Debug)]
pub struct Report {
    /// By rules, and then by Computer.
    boards: Vec<Board>,
    /// For each set of rules that has several, from the hardest down.
    computers: Vec<Vec<ComputerStanding>>,
    sources: Vec<Source>,
    warnings: Vec<String>,
    repeats: u64,
    /// Under `[grading]`: the grades, or why there are none.
    #[doc(hidden)]
    pub grades: Option<Result<Vec<Grade>, String>>,
}

impl Report {
    /// Reports on run folders, even of runs under way, and on games CSVs from anywhere.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, ReportError> {
        Games::read(paths).map(Self::new)
    }

    #[doc(hidden)]
    pub fn new(mut games: Games) -> Self {
        games.settle();
        let grading = games.class.grading.as_ref();
        let grades = grading.map(|grading| grades::grade(&games, &games.class, grading));
        if let Some(Err(reason)) = &grades {
            games.notes.push(format!("there are no grades: {reason}"));
        }
        let mut by_rules: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for pairing in std::mem::take(&mut games.pairings) {
            let by_computer = by_rules.entry(pairing.rules.clone()).or_default();
            by_computer
                .entry(games.order_of(pairing.computer))
                .or_default()
                .push(pairing);
        }

        let (mut boards, mut computers) = (Vec::new(), Vec::new());
        for (rules, by_computer) in by_rules {
            let (first, best_mean) = (boards.len(), best_mean(&games.sources, &rules));
            for pairings in by_computer.into_values() {
                let players = pairings
                    .into_iter()
                    .map(|pairing| Standing::new(pairing, &games, best_mean));
                boards.push(Board::new(players.collect()));
            }
            computers.push(computers::rank(&boards[first..]));
        }
        computers.retain(|ranked| !ranked.is_empty());
        Self {
            boards,
            computers,
            sources: games.sources,
            warnings: games.notes,
            repeats: games.repeats,
            grades,
        }
    }

    /// Every pairing that played: Computer by Computer, and from the best mean score down.
    pub fn standings(&self) -> impl Iterator<Item = &Standing> {
        self.boards.iter().flat_map(|board| &board.standings)
    }

    /// What a reader should know of how the files were read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The rows that were left out because they repeat another.
    #[doc(hidden)]
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    #[doc(hidden)]
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    #[doc(hidden)]
    pub fn computers(&self) -> &[Vec<ComputerStanding>] {
        &self.computers
    }

    /// `summary.csv`.
    pub(crate) fn summary_table(&self) -> Table<'_> {
        summary::table(&self.standings().collect::<Vec<_>>())
    }

    /// `pairs.csv`.
    pub(crate) fn pairs_table(&self) -> Table<'_> {
        pairs::table(&self.boards)
    }
}

/// What perfect play averages under the rules that `label` names, if a run has them and they are solved.
fn best_mean(sources: &[Source], label: &str) -> Option<f64> {
    let mut known = sources.iter().filter_map(|source| source.rules.as_ref());
    arena2048_ai::exact::best_mean_at_hand(known.find(|rules| rules.to_string() == label)?)
}
