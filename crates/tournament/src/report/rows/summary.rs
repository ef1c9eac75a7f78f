//! `summary.csv`: a row for each Player against each Computer.

use std::ops::RangeInclusive;
use std::time::Duration;

use arena2048_game::rules::Tile;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::csv_output::{self, Columns, columns_of};
use crate::report::standings::{Report, Standing};
use crate::results::cells::rounded;

/// The ranks of 512 and 32768. The `reach_` columns for this range are always there, so that a
/// script can count on them.
const USUAL_REACH: RangeInclusive<u8> = 9..=15;

#[derive(Default, Serialize)]
struct SummaryRow<'a> {
    player: &'a str,
    computer: &'a str,
    games: u64,
    mean_score: Option<f64>,
    mean_low: Option<f64>,
    mean_high: Option<f64>,
    sd_score: Option<f64>,
    median_score: Option<f64>,
    min_score: Option<u64>,
    max_score: Option<u64>,
    win_rate: Option<f64>,
    win_low: Option<f64>,
    win_high: Option<f64>,
    forfeits: Option<u64>,
    computer_forfeits: Option<u64>,
    mean_turn_ms: Option<f64>,
    /// A number in JSON. The CSV spells it as `games.csv` does, always with three decimals.
    max_turn_ms: Option<Value>,
    /// `reach_512`, `reach_1024` and so on.
    #[serde(flatten)]
    reach: Map<String, Value>,
    rank_best: Option<usize>,
    rank_worst: Option<usize>,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    rules: &'a str,
    best_mean: Option<f64>,
    share_of_best: Option<f64>,
    distinct_games: Option<u64>,
    cut_short_games: Option<u64>,
    /// Only in a report with a pool, where it is 1 for any other Player.
    #[serde(skip_serializing_if = "Option::is_none")]
    training_seeds: Option<u64>,
}

/// What decides the columns that not every report has.
struct OptionalColumns {
    tiles: Vec<Tile>,
    has_pool: bool,
}

impl OptionalColumns {
    fn of(report: &Report) -> Self {
        Self {
            tiles: reach_tiles(report),
            has_pool: report.standings().any(|row| row.seeds().is_some()),
        }
    }
}

impl<'a> SummaryRow<'a> {
    fn new(standing: &'a Standing, optional: &OptionalColumns, spell_ms: fn(f64) -> Value) -> Self {
        let (mean, wins) = (standing.interval, standing.win_interval());
        let (forfeits, rank) = (standing.known_forfeits(), standing.rank);
        let elo = standing.rating.and_then(|rating| rating.interval);
        let cut_short = standing.cut_short_games();
        let to_nanosecond = |ms: f64| (ms * 1e6).round() / 1e6;
        let in_ms = |time: Duration| spell_ms(time.as_micros() as f64 / 1e3);
        Self {
            player: standing.player(),
            computer: standing.computer(),
            games: standing.games(),
            mean_score: rounded(standing.mean_score()),
            mean_low: rounded(mean.map(|interval| interval.low)),
            mean_high: rounded(mean.map(|interval| interval.high)),
            sd_score: rounded(standing.scores.deviation()),
            median_score: standing.median_score(),
            min_score: standing.five_scores.map(|[lowest, ..]| lowest as u64),
            max_score: standing.five_scores.map(|[.., highest]| highest as u64),
            win_rate: rounded(standing.win_rate()),
            win_low: rounded(wins.map(|interval| interval.low)),
            win_high: rounded(wins.map(|interval| interval.high)),
            forfeits,
            computer_forfeits: forfeits.map(|_| standing.computer_forfeits()),
            mean_turn_ms: rounded(standing.mean_turn_ms().map(to_nanosecond)),
            max_turn_ms: standing.totals.longest_turn.map(in_ms),
            reach: reach_columns(&optional.tiles, |tile| rounded(standing.reach(tile))),
            rank_best: rank.map(|rank| rank.best),
            rank_worst: rank.map(|rank| rank.worst),
            elo: rounded_elo(standing.elo()),
            elo_low: rounded_elo(elo.map(|interval| interval.low)),
            elo_high: rounded_elo(elo.map(|interval| interval.high)),
            rules: standing.rules(),
            best_mean: rounded(standing.best_mean),
            share_of_best: rounded(standing.share_of_best()),
            distinct_games: standing.distinct_games(),
            cut_short_games: (forfeits.is_some() || cut_short > 0).then_some(cut_short),
            training_seeds: optional.has_pool.then(|| standing.seeds().unwrap_or(1)),
        }
    }
}

/// To a tenth, which is finer than any interval and coarser than the error of the fit.
fn rounded_elo(rating: Option<f64>) -> Option<f64> {
    rounded(rating.map(|rating| (rating * 10.0).round() / 10.0))
}

fn reach_columns(tiles: &[Tile], share: impl Fn(Tile) -> Option<f64>) -> Map<String, Value> {
    let column = |&tile: &Tile| (format!("reach_{tile}"), share(tile).into());
    tiles.iter().map(column).collect()
}

/// The tiles that get a `reach_` column.
fn reach_tiles(report: &Report) -> Vec<Tile> {
    let best_tiles = report.standings().filter_map(Standing::max_tile);
    let highest = best_tiles.map(Tile::rank).max().unwrap_or(0);
    let (first, last) = USUAL_REACH.into_inner();
    // A small board never sees a 512, so there the columns start a little below its best tile.
    let lowest = if (1..first).contains(&highest) {
        highest.saturating_sub(3)
    } else {
        first
    };
    let ranks = lowest..=highest.max(last);
    ranks.filter_map(Tile::from_rank).collect()
}

/// The rows as a JSON list. Each is made as it is written.
pub struct SummaryRows<'a>(pub(super) &'a Report);

impl Serialize for SummaryRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let optional = OptionalColumns::of(self.0);
        let row = |standing| SummaryRow::new(standing, &optional, Value::from);
        serializer.collect_seq(self.0.standings().map(row))
    }
}

pub(super) fn blank_row(report: &Report) -> Columns {
    columns_of(&SummaryRow {
        reach: reach_columns(&reach_tiles(report), |_| None),
        ..SummaryRow::default()
    })
}

pub(crate) fn to_csv(report: &Report) -> Vec<u8> {
    let optional = OptionalColumns::of(report);
    let three_decimals = |ms| format!("{ms:.3}").into();
    let row = |standing| columns_of(&SummaryRow::new(standing, &optional, three_decimals));
    csv_output::to_csv(&blank_row(report), &mut report.standings().map(row))
}
