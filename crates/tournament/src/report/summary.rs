//! `summary.csv`: a row for each standing.

use std::ops::RangeInclusive;

use arena2048_game::rules::Tile;

use super::Standing;
use crate::results::{Column, Field, Table};

#[rustfmt::skip]
const COLUMNS: [Column<Standing>; 17] = [
    ("player", |row| Field::Text(row.player())),
    ("computer", |row| Field::Text(row.computer())),
    ("games", |row| Field::Count(row.games())),
    ("mean_score", |row| Field::real(row.mean_score())),
    ("mean_low", |row| Field::real(row.interval.map(|interval| interval.low))),
    ("mean_high", |row| Field::real(row.interval.map(|interval| interval.high))),
    ("sd_score", |row| Field::real(row.scores.deviation())),
    ("median_score", |row| row.median_score().map_or(Field::Empty, Field::Real)),
    ("min_score", |row| Field::count(row.five_scores.map(|[lowest, ..]| lowest as u64))),
    ("max_score", |row| Field::count(row.five_scores.map(|[.., highest]| highest as u64))),
    ("win_rate", |row| Field::real(row.win_rate())),
    ("win_low", |row| Field::real(row.win_interval().map(|interval| interval.low))),
    ("win_high", |row| Field::real(row.win_interval().map(|interval| interval.high))),
    ("forfeits", |row| Field::count(row.known_forfeits())),
    ("computer_forfeits", |row| Field::count(row.known_forfeits().map(|_| row.computer_forfeits()))),
    ("mean_turn_ms", |row| Field::real(row.mean_turn_ms().map(|ms| (ms * 1e6).round() / 1e6))),
    ("max_turn_ms", |row| row.tally.longest_turn.map_or(Field::Empty, Field::Time)),
];

#[rustfmt::skip]
const COLUMNS_AFTER_REACH: [Column<Standing>; 8] = [
    ("rank_best", |row| Field::count(row.rank.map(|rank| rank.best as u64))),
    ("rank_worst", |row| Field::count(row.rank.map(|rank| rank.worst as u64))),
    ("elo", |row| elo(row.elo())),
    ("elo_low", |row| elo(row.rating.and_then(|rating| Some(rating.interval?.low)))),
    ("elo_high", |row| elo(row.rating.and_then(|rating| Some(rating.interval?.high)))),
    ("rules", |row| Field::Text(row.rules())),
    ("best_mean", |row| Field::real(row.best_mean)),
    ("share_of_best", |row| Field::real(row.share_of_best())),
];

/// The ranks of 512 and 32768. These columns are always there, so that a script can count on them.
const USUAL_REACH: RangeInclusive<u8> = 9..=15;

/// To a tenth, which is finer than any interval and coarser than the fit.
fn elo(rating: Option<f64>) -> Field<'static> {
    Field::real(rating.map(|rating| (rating * 10.0).round() / 10.0))
}

pub(super) fn table<'a>(standings: &[&'a Standing]) -> Table<'a> {
    let mut table = Table::new(&COLUMNS, standings);
    let best_tiles = standings.iter().filter_map(|standing| standing.max_tile());
    let highest = best_tiles.map(Tile::rank).max().unwrap_or(0);
    let (first, last) = USUAL_REACH.into_inner();
    // A small board never sees a 512, so there the columns start a little below its best tile.
    let lowest = if (1..first).contains(&highest) {
        highest.saturating_sub(3)
    } else {
        first
    };
    for tile in (lowest..=highest.max(last)).filter_map(Tile::from_rank) {
        let shares = standings
            .iter()
            .map(|standing| Field::real(standing.reach(tile)));
        table.add_column(format!("reach_{tile}"), shares);
    }
    for (name, field) in COLUMNS_AFTER_REACH {
        table.add_column(name.to_owned(), standings.iter().map(|row| field(row)));
    }
    table
}
