//! Computers, ranked by how far they hold Players down.

use std::collections::BTreeMap;

use super::{Board, Rank, Standing};
use crate::results::{Column, Field, Table};
use crate::stats::{self, ALPHA, ByGroup, Interval};

/// How one Computer did against the Players that met every Computer under its rules.
#[derive(Clone, Debug)]
pub struct ComputerStanding {
    pub computer: String,
    pub rules: String,
    pub rank: Rank,
    pub players: u64,
    /// The mean of those Players' mean scores.
    pub mean_score: Option<f64>,
    pub interval: Option<Interval>,
    /// That, as a share of what the mildest Computer allows.
    pub share: Option<f64>,
    /// Against any Player.
    pub forfeits: u64,
    pulls: ByGroup,
    used_groups: usize,
}

/// Ranks the Computers of `boards`, which share their rules. One alone has no rank.
pub(super) fn rank(boards: &[Board]) -> Vec<ComputerStanding> {
    if boards.len() < 2 {
        return Vec::new();
    }
    // One that forfeited every game must not leave the others with no Player in common.
    let has_games = |board: &&Board| board.standings[0].games() > 0;
    let mut met: BTreeMap<&str, usize> = BTreeMap::new();
    for standing in boards.iter().flat_map(|board| &board.standings) {
        *met.entry(standing.player()).or_default() += usize::from(standing.games() > 0);
    }
    let all = boards.iter().filter(has_games).count();
    let is_common = |standing: &&Standing| standing.games() > 0 && met[standing.player()] == all;
    let standing = |board: &Board| {
        let common: Vec<_> = board.standings.iter().filter(is_common).collect();
        ComputerStanding::new(board, &common)
    };
    let mut computers: Vec<_> = boards.iter().map(standing).collect();
    if computers.iter().all(|computer| computer.players == 0) {
        return Vec::new();
    }

    let order = |row: &ComputerStanding| (row.forfeits > 0, row.mean_score.unwrap_or(f64::MAX));
    computers.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("means are finite"));
    let means = computers.iter().filter_map(|computer| computer.mean_score);
    let mildest = means.fold(0.0, f64::max);
    let ranks = ranks(&computers);
    for (computer, rank) in computers.iter_mut().zip(ranks) {
        computer.rank = rank;
        computer.share = computer
            .mean_score
            .filter(|_| mildest > 0.0)
            .map(|mean| mean / mildest);
    }
    computers
}

fn ranks(computers: &[ComputerStanding]) -> Vec<Rank> {
    let count = computers.len();
    let pairs: Vec<_> = (0..count)
        .flat_map(|a| (a + 1..count).map(move |b| (a, b)))
        .collect();
    let test = |&(a, b): &(usize, usize)| computers[a].p_value_against(&computers[b]);
    let adjusted = stats::holm(&pairs.iter().map(test).collect::<Vec<_>>());
    let shown = pairs.into_iter().zip(adjusted).filter(|&((a, b), p)| {
        let only_b_forfeits = computers[a].forfeits == 0 && computers[b].forfeits > 0;
        only_b_forfeits || p.is_some_and(|p| p < ALPHA)
    });
    Rank::of(count, shown.map(|(pair, _)| pair))
}

impl ComputerStanding {
    fn new(board: &Board, common: &[&Standing]) -> Self {
        let players = common.len() as f64;
        let total: f64 = common.iter().filter_map(|row| row.mean_score()).sum();
        let mean_score = (players > 0.0).then(|| total / players);
        let pull = |group: usize| common.iter().map(|row| row.pulls[group] / players).sum();
        let pulls = std::array::from_fn(pull);
        let used_groups = common.iter().map(|row| row.used_groups).min().unwrap_or(0);
        let estimate = mean_score.and_then(|mean| stats::clustered(mean, &pulls, used_groups));
        Self {
            computer: board.computer().to_owned(),
            rules: board.rules().to_owned(),
            rank: Rank { best: 1, worst: 1 },
            players: common.len() as u64,
            mean_score,
            interval: estimate.map(|estimate| estimate.interval().not_below_zero()),
            share: None,
            forfeits: board
                .standings
                .iter()
                .map(Standing::computer_forfeits)
                .sum(),
            pulls,
            used_groups,
        }
    }

    fn p_value_against(&self, other: &Self) -> Option<f64> {
        let pulls = std::array::from_fn(|group| self.pulls[group] - other.pulls[group]);
        let gap = self.mean_score? - other.mean_score?;
        Some(stats::clustered(gap, &pulls, self.used_groups.min(other.used_groups))?.p_value())
    }
}

#[rustfmt::skip]
const COLUMNS: [Column<ComputerStanding>; 10] = [
    ("computer", |row| Field::Text(&row.computer)),
    ("players", |row| Field::Count(row.players)),
    ("mean_score", |row| Field::real(row.mean_score)),
    ("mean_low", |row| Field::real(row.interval.map(|interval| interval.low))),
    ("mean_high", |row| Field::real(row.interval.map(|interval| interval.high))),
    ("share_of_mildest", |row| Field::real(row.share)),
    ("forfeits", |row| Field::Count(row.forfeits)),
    ("rank_best", |row| Field::Count(row.rank.best as u64)),
    ("rank_worst", |row| Field::Count(row.rank.worst as u64)),
    ("rules", |row| Field::Text(&row.rules)),
];

pub(super) fn table(computers: &[Vec<ComputerStanding>]) -> Table<'_> {
    Table::new(&COLUMNS, &computers.iter().flatten().collect::<Vec<_>>())
}
