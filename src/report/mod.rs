//! What the games add up to: standings for each Computer, and Players compared in pairs.
//!
//! ```
//! use arena2048::report::Report;
//!
//! # let folder = tempfile::tempdir()?;
//! # let games = folder.path().join("games.csv");
//! std::fs::write(&games, "player,score\nold,900\nold,1100\nnew,1900\nnew,2100")?;
//! let report = Report::read(&[games])?;
//! let leader = report.standings().next().unwrap();
//! assert_eq!((leader.player(), leader.mean_score()), ("new", Some(2000.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod chart;
pub(crate) mod comparison;
mod computers;
mod duel;
mod error;
mod games;
mod grades;
#[cfg(feature = "cli")]
mod json;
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
#[cfg(all(test, feature = "cli"))]
mod tests;
pub(crate) mod words;

use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use board::Board;
pub(crate) use computers::ComputerStanding;
pub use error::ReportError;
pub(crate) use error::Trouble;
pub(crate) use games::Games;
pub(crate) use grades::{Grade, Status};
pub(crate) use pairs::Pair;
pub(crate) use rank::Rank;
use read::Source;
pub(crate) use remarks::Remark;
pub use standing::Standing;
#[cfg(feature = "cli")]
pub(crate) use {
    chart::learning_curve,
    read::{folder_of_games, is_run, newest_run},
    save::{FILES, conclude, conclude_early},
};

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
    pub(crate) grades: Option<Result<Vec<Grade>, String>>,
}

impl Report {
    /// Reports on run folders, even of runs under way, and on games CSVs from anywhere.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, ReportError> {
        Games::read(paths).map(Self::new)
    }

    pub(crate) fn new(mut games: Games) -> Self {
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
    pub(crate) fn repeats(&self) -> u64 {
        self.repeats
    }

    pub(crate) fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub(crate) fn computers(&self) -> &[Vec<ComputerStanding>] {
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
    crate::exact::best_mean_at_hand(known.find(|rules| rules.to_string() == label)?)
}
