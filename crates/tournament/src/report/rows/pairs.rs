//! `pairs.csv`: a row for each two Players that were compared against one Computer.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::csv_output::{self, Columns, columns_of};
use crate::report::standings::{Leaderboard, Pair, Report};
use crate::results::cells::rounded;

#[derive(Default, Serialize)]
struct PairRow<'a> {
    computer: &'a str,
    player_a: &'a str,
    player_b: &'a str,
    games: u64,
    mean_diff: Option<f64>,
    diff_low: Option<f64>,
    diff_high: Option<f64>,
    p_value: Option<f64>,
    p_adjusted: Option<f64>,
    a_wins: Option<u64>,
    b_wins: Option<u64>,
    ties: Option<u64>,
    method: &'static str,
    games_needed: Option<u64>,
    rules: &'a str,
}

impl<'a> PairRow<'a> {
    fn new(board: &'a Leaderboard, pair: &Pair) -> Self {
        let difference = &pair.difference;
        Self {
            computer: board.computer(),
            player_a: board.standings[pair.a].player(),
            player_b: board.standings[pair.b].player(),
            games: difference.games,
            mean_diff: rounded(difference.mean),
            diff_low: rounded(difference.interval.map(|interval| interval.low)),
            diff_high: rounded(difference.interval.map(|interval| interval.high)),
            p_value: rounded(difference.p_value),
            p_adjusted: rounded(pair.p_adjusted),
            a_wins: difference.wins.map(|[a, _]| a),
            b_wins: difference.wins.map(|[_, b]| b),
            ties: difference.wins.map(|[a, b]| difference.games - a - b),
            method: difference.method.as_str(),
            games_needed: pair.games_needed,
            rules: board.rules(),
        }
    }
}

/// Only the pairs of one table are in memory at a time.
fn rows(report: &Report) -> impl Iterator<Item = PairRow<'_>> {
    report.boards().iter().flat_map(|board| {
        let pairs = board.pairs().into_iter();
        pairs.map(|pair| PairRow::new(board, &pair))
    })
}

pub(super) fn serialize<S: Serializer>(report: &Report, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows(report))
}

pub(super) fn blank_row() -> Columns {
    columns_of(&PairRow::default())
}

pub(crate) fn write_csv(report: &Report, output: &mut dyn Write) -> io::Result<()> {
    let mut rows = rows(report).map(|row| columns_of(&row));
    csv_output::write_csv(output, &blank_row(), &mut rows)
}
