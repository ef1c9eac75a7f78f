//! Two Players, deal by deal, until the scores show which is better.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::error::ReportError;
use super::file_names::COMPARE_FILE;
use super::games::Ending;
use super::save;
use super::words::{self, counted};
use crate::stats::{ENOUGH_DISTINCT, Interval, Moments, Sequential};

/// The test is exact for normally distributed differences. With this many deals, it is close
/// enough for real ones.
const FEWEST_DEALS: u64 = 20;

/// The difference in mean score that is too small to matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Margin {
    Points(f64),
    /// Of the mean of the two means.
    Percent(f64),
}

/// The caller shows the text that was not a margin.
#[derive(Debug, thiserror::Error)]
#[error("expected points, like 500, or a percentage, like 2%")]
pub struct ParseMarginError;

impl FromStr for Margin {
    type Err = ParseMarginError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, unit): (_, fn(f64) -> Self) = match text.trim().strip_suffix('%') {
            Some(number) => (number, Self::Percent),
            None => (text, Self::Points),
        };
        let amount = number
            .trim()
            .parse()
            .ok()
            .filter(|x: &f64| x.is_finite() && *x >= 0.0);
        amount
            .map(|amount| unit(amount.abs()))
            .ok_or(ParseMarginError)
    }
}

/// Writes what `from_str` reads.
impl fmt::Display for Margin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points}"),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

/// What the deals so far show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    AHigher,
    BHigher,
    WithinMargin,
    Undecided,
}

impl Verdict {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::AHigher => "a_higher",
            Self::BHigher => "b_higher",
            Self::WithinMargin => "within_margin",
            Self::Undecided => "undecided",
        }
    }
}

/// The running test. It may be asked for its verdict after every deal.
#[derive(Clone, Debug)]
pub struct Comparison {
    margin: Margin,
    pub deals: u64,
    /// Those on which both ended alike, and so most likely played alike.
    pub equal_deals: u64,
    /// Of A, and of B.
    pub scores: [Moments; 2],
    differences: Moments,
    /// Those of each side's games, until there are enough distinct ones.
    endings: [BTreeSet<Ending>; 2],
}

impl Comparison {
    pub fn new(margin: Margin) -> Self {
        Self {
            margin,
            deals: 0,
            equal_deals: 0,
            scores: Default::default(),
            differences: Moments::default(),
            endings: Default::default(),
        }
    }

    /// Deals must come in an order that does not depend on their scores, such as by number.
    pub fn add(&mut self, endings: [Ending; 2]) {
        for (known, ending) in self.endings.iter_mut().zip(endings) {
            if known.len() < ENOUGH_DISTINCT {
                known.insert(ending);
            }
        }
        let [a, b] = endings.map(|ending| ending.score as f64);
        self.deals += 1;
        self.equal_deals += u64::from(endings[0] == endings[1]);
        self.scores[0].add(a);
        self.scores[1].add(b);
        self.differences.add(a - b);
    }

    /// A's mean score, minus B's.
    pub fn difference(&self) -> Option<f64> {
        self.differences.mean()
    }

    pub fn interval(&self) -> Option<Interval> {
        let [a, b] = [0, 1].map(|side| self.scores[side].with_distinct(self.endings[side].len()));
        Sequential::of_differences(&self.differences.with_unseen_of(&a, &b), &a, &b).interval()
    }

    pub fn margin_points(&self) -> f64 {
        let [a, b] = self.scores.map(|scores| scores.mean().unwrap_or(0.0));
        match self.margin {
            Margin::Points(points) => points,
            Margin::Percent(percent) => percent / 100.0 * (a + b) / 2.0,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.interval().filter(|_| self.deals >= FEWEST_DEALS) {
            Some(Interval { low, .. }) if low > 0.0 => Verdict::AHigher,
            Some(Interval { high, .. }) if high < 0.0 => Verdict::BHigher,
            Some(Interval { low, high }) if high.max(-low) <= self.margin_points() => {
                Verdict::WithinMargin
            }
            _ => Verdict::Undecided,
        }
    }

    /// `+120 points (95% interval -40 to 280)`, for A minus B.
    pub fn estimate(&self) -> String {
        let gap = words::gap(self.difference().unwrap_or(0.0));
        match self.interval() {
            Some(interval) => format!("{gap} points (95% interval {})", words::span(interval)),
            None => format!("{gap} points"),
        }
    }

    /// Marks the run in `folder` as one whose length depends on its scores.
    pub fn mark(&self, folder: &Path, max_games: u64) -> Result<(), ReportError> {
        let (margin, deals, verdict) = (self.margin, self.deals, self.verdict().as_str());
        let text = format!(
            "# `compare` stops on what it sees, so a report of this run uses sequential intervals.\n\
             stopped_early = true\nmargin = \"{margin}\"\nmax_games = {max_games}\n\
             games = {deals}\nverdict = \"{verdict}\"\n"
        );
        save::write(&folder.join(COMPARE_FILE), text)
    }

    /// The verdict in one sentence.
    pub fn sentence(&self, names: [&str; 2]) -> String {
        let [a, b] = names.map(words::name);
        let (deals, estimate) = (counted(self.deals, "deal"), self.estimate());
        let margin = match self.margin {
            Margin::Points(points) => format!("{points} points"),
            Margin::Percent(_) => self.margin.to_string(),
        };
        let higher = |winner: &str, loser: &str, sign: f64| {
            let gap = words::score(sign * self.difference().unwrap_or(0.0));
            let ends = self
                .interval()
                .map_or([0.0; 2], |ends| [sign * ends.low, sign * ends.high]);
            let [low, high] = [ends[0].min(ends[1]), ends[0].max(ends[1])].map(words::score);
            format!(
                "{winner} scores higher than {loser}, by {gap} points a game (95% interval {low} to {high}) over {deals}."
            )
        };
        match self.verdict() {
            Verdict::AHigher => higher(&a, &b, 1.0),
            Verdict::BHigher => higher(&b, &a, -1.0),
            Verdict::WithinMargin => format!(
                "{a} and {b} score within {margin} of each other: over {deals}, the first minus the second is {estimate}."
            ),
            Verdict::Undecided if self.deals == 0 => {
                format!("No deal counted, so nothing is known of {a} against {b}.")
            }
            Verdict::Undecided if self.deals < FEWEST_DEALS => format!(
                "It takes {FEWEST_DEALS} deals to tell {a} from {b}: over {deals}, the first minus the second is {estimate}."
            ),
            Verdict::Undecided => format!(
                "Neither {a} nor {b} is shown to score higher: over {deals}, the first minus the second is {estimate}."
            ),
        }
    }
}
