//! The columns of each table on the page.

use super::html_table::ColumnKind::{Bars, HighFirst, LowFirst, Name, Prose};
use super::html_table::{HtmlCell, HtmlTable};
use crate::report::words::{self, gap, percent, score};
use crate::report::{ComputerStanding, ForfeitExample, Leaderboard, Pair, Rank, Report, Standing};
use crate::stats::Interval;

fn name(text: &str) -> Option<HtmlCell> {
    (!text.is_empty()).then(|| HtmlCell::text(words::name(text)))
}

fn rank(rank: Rank) -> HtmlCell {
    let middle = (rank.best + rank.worst) as f64 / 2.0;
    HtmlCell::number(middle, |_| rank.to_string().replace('-', "–"))
}

fn span(interval: Interval) -> HtmlCell {
    HtmlCell::number(interval.low, |_| words::span(interval))
}

fn wins(row: &Standing) -> Option<HtmlCell> {
    Some(HtmlCell::number(row.win_rate()?, percent).hint(words::rate_interval(row.win_interval())))
}

/// On a phone, the column of forfeits is off the screen.
fn forfeits_note(row: &Standing) -> String {
    let forfeits = row.known_forfeits().filter(|&count| count > 0);
    forfeits.map_or(String::new(), |count| words::counted(count, "forfeit"))
}

fn cut_short(row: &Standing) -> Option<HtmlCell> {
    let games = row.cut_short_games();
    (games > 0).then(|| HtmlCell::number(games as f64, |_| words::counted(games, "game")))
}

#[rustfmt::skip]
pub(super) fn standings(standings: &[Standing]) -> HtmlTable {
    let biased = |row: &Standing| if row.computer_forfeits() > 0 { " *" } else { "" };
    let has_ties = standings.iter().any(|row| row.rank.is_some_and(Rank::is_tied));
    let has_few_distinct = standings.iter().any(Standing::has_few_distinct);
    let rows: Vec<(u64, &Standing)> = (1..).zip(standings).collect();
    HtmlTable::new(&rows, &[
        ("#", LowFirst, &|&(place, _)| Some(HtmlCell::count(place))),
        ("Player", Name, &|(_, row)| Some(HtmlCell::text(words::name(row.player()) + biased(row)).note(forfeits_note(row)))),
        ("Rank", LowFirst, &|(_, row)| row.rank.filter(|_| has_ties).map(rank)),
        ("Mean", HighFirst, &|(_, row)| Some(HtmlCell::number(row.mean_score()?, score))),
        ("", Bars, &|(_, row)| Some(HtmlCell::bar(row.mean_score()?, row.interval))),
        ("95% interval", HighFirst, &|(_, row)| row.interval.map(span)),
        ("Cut short", HighFirst, &|(_, row)| cut_short(row)),
        ("Of best", HighFirst, &|(_, row)| Some(HtmlCell::number(row.share_of_best()?, words::fine_percent))),
        ("Elo", HighFirst, &|(_, row)| row.rating.map(|rating| HtmlCell::number(rating.elo, |_| words::rating(rating)))),
        ("Games", HighFirst, &|(_, row)| Some(HtmlCell::count(row.games()))),
        ("Distinct", HighFirst, &|(_, row)| row.distinct_games().filter(|_| has_few_distinct).map(HtmlCell::count)),
        ("Wins", HighFirst, &|(_, row)| wins(row)),
        ("Forfeits", HighFirst, &|(_, row)| row.known_forfeits().map(HtmlCell::count)),
        ("Per move", LowFirst, &|(_, row)| Some(HtmlCell::number(row.mean_turn_ms()?, words::time))),
    ])
}

/// Each of the first `most` Players against the next. Where there were too many to compare all
/// pairs, the leader against each.
#[rustfmt::skip]
pub(super) fn differences(board: &Leaderboard, most: usize) -> HtmlTable {
    let rows: Vec<&Pair> = board.main_pairs.iter().filter(|pair| pair.b < most).collect();
    let player = |place: usize| name(board.standings[place].player());
    let p_value = |p: f64| if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") };
    HtmlTable::new(&rows, &[
        ("Player", Name, &|pair| player(pair.a)),
        ("Against", Name, &|pair| player(pair.b)),
        ("Difference", HighFirst, &|pair| Some(HtmlCell::number(pair.difference.mean?, gap))),
        ("95% interval", HighFirst, &|pair| pair.difference.interval.map(span)),
        ("Adjusted p", LowFirst, &|pair| Some(HtmlCell::number(pair.p_adjusted?, p_value))),
        ("Verdict", Name, &|pair| name(if pair.verdict().is_some() { "different" } else { "tied" })),
        ("Games to separate", LowFirst, &|pair| pair.games_needed.map(words::roughly).map(HtmlCell::count)),
        ("Method", Name, &|pair| name(pair.difference.method.as_str())),
    ])
}

#[rustfmt::skip]
pub(super) fn computers(ranked: &[ComputerStanding]) -> HtmlTable {
    HtmlTable::new(ranked, &[
        ("Rank", LowFirst, &|row| Some(rank(row.rank))),
        ("Computer", Name, &|row| name(&row.computer)),
        ("Players' mean", LowFirst, &|row| Some(HtmlCell::number(row.mean_score?, score))),
        ("", Bars, &|row| Some(HtmlCell::bar(row.mean_score?, row.interval))),
        ("95% interval", LowFirst, &|row| row.interval.map(span)),
        ("Of the easiest", LowFirst, &|row| Some(HtmlCell::number(row.share?, percent))),
        ("Players", HighFirst, &|row| Some(HtmlCell::count(row.players))),
        ("Forfeits", HighFirst, &|row| Some(HtmlCell::count(row.forfeits))),
    ])
}

/// The `most` most common kinds of forfeit.
#[rustfmt::skip]
pub(super) fn forfeits(report: &Report, most: usize) -> HtmlTable {
    let example = |some: &ForfeitExample| {
        let game = some.game.map(|game| format!("game {game}"));
        let what = Some(some.text.what.clone()).filter(|text| !text.is_empty());
        let what = game.into_iter().chain(what).reduce(|game, what| format!("{game}, {what}"))?;
        Some(HtmlCell::text(what).explained(&some.text))
    };
    HtmlTable::new(&report.forfeit_examples(most), &[
        ("Player", Name, &|some| name(some.player)),
        ("Computer", Name, &|some| name(some.computer)),
        ("Rules", Name, &|some| name(some.rules).filter(|_| report.must_name_rules())),
        ("Outcome", Name, &|some| name(some.outcome)),
        ("Games", HighFirst, &|some| Some(HtmlCell::count(some.count))),
        ("For example", Prose, &example),
    ])
}
