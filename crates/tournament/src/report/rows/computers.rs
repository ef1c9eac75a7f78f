//! `computers`: a row for each Computer that is ranked against others. It is in JSON only.

use serde::Serialize;

use crate::report::standings::{ComputerStanding, Report};
use crate::results::cells::rounded;

#[derive(Serialize)]
pub(super) struct ComputerRow<'a> {
    computer: &'a str,
    players: u64,
    mean_score: Option<f64>,
    mean_low: Option<f64>,
    mean_high: Option<f64>,
    share_of_mildest: Option<f64>,
    forfeits: u64,
    rank_best: usize,
    rank_worst: usize,
    rules: &'a str,
}

impl<'a> ComputerRow<'a> {
    fn new(standing: &'a ComputerStanding) -> Self {
        Self {
            computer: &standing.computer,
            players: standing.players,
            mean_score: rounded(standing.mean_score),
            mean_low: rounded(standing.interval.map(|interval| interval.low)),
            mean_high: rounded(standing.interval.map(|interval| interval.high)),
            share_of_mildest: rounded(standing.share),
            forfeits: standing.forfeits,
            rank_best: standing.rank.best,
            rank_worst: standing.rank.worst,
            rules: &standing.rules,
        }
    }
}

pub(super) fn rows(report: &Report) -> impl Iterator<Item = ComputerRow<'_>> {
    report.computers().iter().flatten().map(ComputerRow::new)
}
