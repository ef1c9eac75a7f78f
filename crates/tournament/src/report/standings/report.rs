//! The [`Report`]: every leaderboard, and the grades.
#![warn(missing_docs)]

use std::collections::BTreeMap;
use std::path::Path;

use super::computers::{self, ComputerStanding};
use super::leaderboard::Leaderboard;
use super::standing::Standing;
use crate::report::error::ReportError;
use crate::report::games::{Games, Source};
use crate::report::grades::{self, Grade, GradedBy, GradingError};

/// The standings of a set of games.
#[derive(Clone, Debug)]
pub struct Report {
    /// By rules, and then by Computer.
    pub(crate) boards: Vec<Leaderboard>,
    /// One list for each set of rules that has several Computers, from the hardest Computer down.
    pub(crate) computers: Vec<Vec<ComputerStanding>>,
    pub(crate) sources: Vec<Source>,
    pub(crate) warnings: Vec<String>,
    repeats: u64,
    /// Under `[grading]`: the grades, or why there are none.
    #[doc(hidden)]
    pub grades: Option<Result<Vec<Grade>, GradingError>>,
    pub(crate) graded_by: Option<GradedBy>,
}

impl Report {
    /// Reports on run folders, even of runs under way, and on games CSVs from anywhere.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, ReportError> {
        Games::read(paths).map(Self::new)
    }

    #[doc(hidden)]
    pub fn new(mut games: Games) -> Self {
        games.sort_and_drop_repeats();
        let (mut notes, mut graded_by) = (Vec::new(), None);
        let grades = games.class.grading.as_ref().map(|grading| {
            let (grades, by) = grades::grade(&games, grading, |note| notes.push(note))?;
            graded_by = Some(by);
            Ok(grades)
        });
        games.notes.append(&mut notes);
        if let Some(Err(reason)) = &grades {
            games.notes.push(format!("there are no grades: {reason}"));
        }
        let mut by_rules: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for pairing in games.take_pairings() {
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
                boards.push(Leaderboard::new(players.collect()));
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
            graded_by,
        }
    }

    pub(in crate::report) fn graded(&self) -> Option<(&[Grade], &GradedBy)> {
        Some((
            self.grades.as_ref()?.as_ref().ok()?,
            self.graded_by.as_ref()?,
        ))
    }

    /// Whether `gradebook.csv` is among its files.
    #[doc(hidden)]
    pub fn has_gradebook(&self) -> bool {
        self.graded().is_some_and(|(_, by)| by.gradebook.is_some())
    }

    /// Every pairing that played: Computer by Computer, and from the best mean score down.
    pub fn standings(&self) -> impl Iterator<Item = &Standing> {
        self.boards.iter().flat_map(|board| &board.standings)
    }

    /// Warnings about how the files were read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The rows that were left out because they repeat another.
    #[doc(hidden)]
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    #[doc(hidden)]
    pub fn boards(&self) -> &[Leaderboard] {
        &self.boards
    }

    #[doc(hidden)]
    pub fn computers(&self) -> &[Vec<ComputerStanding>] {
        &self.computers
    }
}

/// The mean score of perfect play under the rules that `label` names. `None` unless a run gives
/// those rules in full and they are solved.
fn best_mean(sources: &[Source], label: &str) -> Option<f64> {
    let mut known = sources.iter().filter_map(|source| source.rules.as_ref());
    arena2048_ai::exact::best_mean_at_hand(known.find(|rules| rules.to_string() == label)?)
}
