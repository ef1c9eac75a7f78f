//! The columns of each table on the page.

use super::table::Sort::{Bars, HighFirst, LowFirst, Name, Prose};
use super::table::{Cell, Table};
use crate::report::tally::Forfeits;
use crate::report::words::{self, gap, percent, score};
use crate::report::{Board, ComputerStanding, Pair, Rank, Report, Standing};
use crate::stats::Interval;

fn name(text: &str) -> Option<Cell> {
    (!text.is_empty()).then(|| Cell::text(words::name(text)))
}

fn rank(rank: Rank) -> Cell {
    let middle = (rank.best + rank.worst) as f64 / 2.0;
    Cell::number(middle, |_| rank.to_string().replace('-', "–"))
}

fn span(interval: Interval) -> Cell {
    Cell::number(interval.low, |_| words::span(interval))
}

fn wins(row: &Standing) -> Option<Cell> {
    let [low, high] = row
        .win_interval()
        .map(|ends| [ends.low, ends.high])?
        .map(percent);
    Some(Cell::number(row.win_rate()?, percent).hint(format!("95% interval: {low} to {high}")))
}

#[rustfmt::skip]
pub(super) fn standings(standings: &[Standing]) -> Table {
    let biased = |row: &Standing| if row.computer_forfeits() > 0 { " *" } else { "" };
    let has_ties = standings.iter().any(|row| row.rank.is_some_and(Rank::is_tied));
    let rows: Vec<(u64, &Standing)> = (1..).zip(standings).collect();
    Table::new(&rows, &[
        ("#", LowFirst, &|&(place, _)| Some(Cell::count(place))),
        ("Player", Name, &|(_, row)| Some(Cell::text(words::name(row.player()) + biased(row)))),
        ("Rank", LowFirst, &|(_, row)| row.rank.filter(|_| has_ties).map(rank)),
        ("Mean", HighFirst, &|(_, row)| Some(Cell::number(row.mean_score()?, score))),
        ("", Bars, &|(_, row)| Some(Cell::bar(row.mean_score()?, row.interval))),
        ("95% interval", HighFirst, &|(_, row)| row.interval.map(span)),
        ("Of best", HighFirst, &|(_, row)| Some(Cell::number(row.share_of_best()?, words::fine_percent))),
        ("Elo", HighFirst, &|(_, row)| row.rating.map(|rating| Cell::number(rating.elo, |_| words::rating(rating)))),
        ("Games", HighFirst, &|(_, row)| Some(Cell::count(row.games()))),
        ("Wins", HighFirst, &|(_, row)| wins(row)),
        ("Forfeits", HighFirst, &|(_, row)| row.known_forfeits().map(Cell::count)),
        ("Per move", LowFirst, &|(_, row)| Some(Cell::number(row.mean_turn_ms()?, words::time))),
    ])
}

/// Each of the first `most` Players against the next; in a crowd, the leader against each.
#[rustfmt::skip]
pub(super) fn differences(board: &Board, most: usize) -> Table {
    let rows: Vec<&Pair> = (1..most).filter_map(|b| board.pair(b - 1, b).or(board.pair(0, b))).collect();
    let player = |place: usize| name(board.standings[place].player());
    let p_value = |p: f64| if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") };
    Table::new(&rows, &[
        ("Player", Name, &|pair| player(pair.a)),
        ("Against", Name, &|pair| player(pair.b)),
        ("Difference", HighFirst, &|pair| Some(Cell::number(pair.duel.mean?, gap))),
        ("95% interval", HighFirst, &|pair| pair.duel.interval.map(span)),
        ("Adjusted p", LowFirst, &|pair| Some(Cell::number(pair.p_adjusted?, p_value))),
        ("Verdict", Name, &|pair| name(if pair.verdict().is_some() { "different" } else { "tied" })),
        ("Games to part", LowFirst, &|pair| pair.games_needed.map(words::roughly).map(Cell::count)),
        ("Method", Name, &|pair| name(pair.duel.method.as_str())),
    ])
}

#[rustfmt::skip]
pub(super) fn computers(ranked: &[ComputerStanding]) -> Table {
    Table::new(ranked, &[
        ("Rank", LowFirst, &|row| Some(rank(row.rank))),
        ("Computer", Name, &|row| name(&row.computer)),
        ("Players' mean", LowFirst, &|row| Some(Cell::number(row.mean_score?, score))),
        ("", Bars, &|row| Some(Cell::bar(row.mean_score?, row.interval))),
        ("95% interval", LowFirst, &|row| row.interval.map(span)),
        ("Of the mildest", LowFirst, &|row| Some(Cell::number(row.share?, percent))),
        ("Players", HighFirst, &|row| Some(Cell::count(row.players))),
        ("Forfeits", HighFirst, &|row| Some(Cell::count(row.forfeits))),
    ])
}

/// The `most` commonest.
#[rustfmt::skip]
pub(super) fn forfeits(report: &Report, most: usize) -> Table {
    let mut rows: Vec<(&Standing, &Forfeits)> = report.standings()
        .flat_map(|row| row.tally.forfeits.iter().map(move |some| (row, some)))
        .collect();
    rows.sort_by_key(|(_, some)| std::cmp::Reverse(some.count));
    rows.truncate(most);
    let example = |some: &Forfeits| {
        let game = some.game.map(|game| format!("game {game}"));
        let detail = Some(words::shortened(&some.detail, 400)).filter(|text| !text.is_empty());
        game.into_iter().chain(detail).reduce(|game, detail| format!("{game}, {detail}"))
    };
    Table::new(&rows, &[
        ("Player", Name, &|(row, _)| name(row.player())),
        ("Computer", Name, &|(row, _)| name(row.computer())),
        ("Rules", Name, &|(row, _)| name(row.rules()).filter(|_| report.must_name_rules())),
        ("Outcome", Name, &|(_, some)| name(some.outcome.as_str())),
        ("Games", HighFirst, &|(_, some)| Some(Cell::count(some.count))),
        ("For example", Prose, &|(_, some)| example(some).map(Cell::text)),
    ])
}
