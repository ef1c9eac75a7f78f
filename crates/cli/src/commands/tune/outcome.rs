//! What a tuning found, in words and as JSON.

use std::borrow::Cow;

use arena2048_tournament::report::comparison::{Comparison, Verdict};
use arena2048_tournament::report::words::{self, counted, grouped};
use arena2048_tournament::tuning::{Range, Tuner};
use serde::Serialize;

use crate::commands::compare::VerdictJson;

/// The two sides of the final comparison.
pub(super) const NAMES: [&str; 2] = ["tuned", "start"];

pub(super) struct Outcome<'a> {
    pub ranges: &'a [Range],
    pub tuner: &'a Tuner<'a>,
    pub comparison: Comparison,
    /// What enters the best values in a config.
    pub toml: String,
    pub is_interrupted: bool,
}

#[derive(Serialize)]
pub(super) struct TuneJson<'a> {
    /// The value for each key, as it was typed.
    best: toml::Table,
    #[serde(flatten)]
    verdict: VerdictJson<'a>,
    /// Of the comparison.
    deals: u64,
    /// Of the search.
    games: u64,
    trials: usize,
    seed: u64,
    toml: &'a str,
    interrupted: bool,
    folder: Cow<'a, str>,
}

impl Outcome<'_> {
    pub fn to_json(&self) -> TuneJson<'_> {
        let typed = |value: String| value.parse().unwrap_or(toml::Value::String(value));
        let keys = self.ranges.iter().map(|range| range.key.clone());
        TuneJson {
            best: keys.zip(self.tuner.best().into_iter().map(typed)).collect(),
            verdict: VerdictJson::new(&self.comparison, NAMES),
            deals: self.comparison.deals,
            games: self.tuner.games_played(),
            trials: self.tuner.trials().len(),
            seed: self.tuner.seed(),
            toml: &self.toml,
            interrupted: self.is_interrupted,
            folder: self.tuner.folder().to_string_lossy(),
        }
    }

    pub fn to_text(&self) -> String {
        if self.tuner.rounds() == 0 {
            return "Interrupted in the first round, so nothing is known yet.\n".to_owned();
        }
        let (trials, games) = (self.tuner.trials().len() as u64, self.tuner.games_played());
        let (trials, games) = (counted(trials, "trial"), counted(games, "game"));
        format!(
            "The best values after {trials} in {games}:\n\n{}\n{}\n",
            self.toml,
            self.verdict()
        )
    }

    fn verdict(&self) -> String {
        let comparison = &self.comparison;
        let [Some(tuned), Some(start)] = comparison.scores.map(|it| it.mean().map(words::score))
        else {
            return "They have not been tested on fresh deals, so they may be no gain.".to_owned();
        };
        let (deals, estimate) = (
            counted(comparison.deals, "fresh deal"),
            comparison.estimate(),
        );
        let figures = format!(
            "On {deals} they average {tuned}, and the starting values {start}: {estimate}."
        );
        match comparison.verdict() {
            _ if comparison.equal_deals == comparison.deals => format!(
                "No gain: on {deals}, they play the very same games as the starting values."
            ),
            Verdict::AHigher => format!("A gain. {figures}"),
            Verdict::BHigher => format!("No gain: keep the starting values. {figures}"),
            Verdict::WithinMargin => format!("No gain. {figures}"),
            Verdict::Undecided => {
                format!("No gain is shown. {figures}\nA larger budget with --resume may find one.")
            }
        }
    }

    pub fn warning(&self) -> Option<String> {
        let trials = self.tuner.trials();
        let mut with_forfeits = trials.iter().filter(|trial| trial.forfeits > 0);
        let first = with_forfeits.next()?;
        Some(words::printable(&format!(
            "{} of {} had forfeits, which count as 0; the first had {}: {}",
            grouped(1 + with_forfeits.count() as u64),
            counted(trials.len() as u64, "trial"),
            self.tuner.assignments(&first.values).join(" "),
            first.detail
        )))
    }
}
