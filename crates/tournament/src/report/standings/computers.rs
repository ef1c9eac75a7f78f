//! Computers, ranked by how low they keep the scores of Players.

use std::collections::BTreeMap;

use super::leaderboard::Leaderboard;
use super::rank::{MOST_FOR_ALL_PAIRS, Rank, all_pairs};
use super::standing::Standing;
use crate::stats::{self, ALPHA, ByGroup, Estimate, Interval, ManyMeans};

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
    /// `mean_score` as a share of that against the easiest Computer.
    pub share: Option<f64>,
    /// Against any Player.
    pub forfeits: u64,
    estimate: Option<Estimate>,
    influences: ByGroup,
    used_groups: usize,
    /// How far the mean would move for one deal that gave a new result to each Player with few
    /// distinct games.
    unseen_shift: f64,
}

/// Ranks the Computers of `boards`, which share their rules. A single Computer gets no rank.
pub(crate) fn rank(boards: &[Leaderboard]) -> Vec<ComputerStanding> {
    if boards.len() < 2 {
        return Vec::new();
    }
    // A Computer that forfeited every game must not leave the others with no Player in common.
    let has_games = |board: &&Leaderboard| board.standings[0].games() > 0;
    let mut met: BTreeMap<&str, usize> = BTreeMap::new();
    for standing in boards.iter().flat_map(|board| &board.standings) {
        *met.entry(standing.player()).or_default() += usize::from(standing.games() > 0);
    }
    let all = boards.iter().filter(has_games).count();
    let is_common = |standing: &&Standing| standing.games() > 0 && met[standing.player()] == all;
    let standing = |board: &Leaderboard| {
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
    let easiest = means.fold(0.0, f64::max);
    let ranks = ranks(&computers);
    for (computer, rank) in computers.iter_mut().zip(ranks) {
        computer.rank = rank;
        computer.share = computer
            .mean_score
            .filter(|_| easiest > 0.0)
            .map(|mean| mean / easiest);
    }
    computers
}

fn ranks(computers: &[ComputerStanding]) -> Vec<Rank> {
    let count = computers.len();
    let only_b_forfeits =
        |a: usize, b: usize| computers[a].forfeits == 0 && computers[b].forfeits > 0;
    if count > MOST_FOR_ALL_PAIRS {
        let means = ManyMeans::new(computers.iter().map(|own| own.estimate).collect());
        let is_shown = |&(a, b): &(usize, usize)| only_b_forfeits(a, b) || means.differ(a, b);
        return Rank::of(count, all_pairs(count).filter(is_shown));
    }
    let test = |(a, b): (usize, usize)| computers[a].p_value_against(&computers[b]);
    let adjusted = stats::holm(&all_pairs(count).map(test).collect::<Vec<_>>());
    let shown = all_pairs(count)
        .zip(adjusted)
        .filter(|&((a, b), p)| only_b_forfeits(a, b) || p.is_some_and(|p| p < ALPHA));
    Rank::of(count, shown.map(|(pair, _)| pair))
}

impl ComputerStanding {
    fn new(board: &Leaderboard, common: &[&Standing]) -> Self {
        let players = common.len() as f64;
        let total: f64 = common.iter().filter_map(|row| row.mean_score()).sum();
        let mean_score = (players > 0.0).then(|| total / players);
        let influence = |group: usize| {
            common
                .iter()
                .map(|row| row.influences[group] / players)
                .sum()
        };
        let influences = std::array::from_fn(influence);
        let used_groups = common.iter().map(|row| row.used_groups).min().unwrap_or(0);
        let shift = |row: &&Standing| row.scores.unseen_distance() / row.games() as f64 / players;
        let unseen_shift = common.iter().map(shift).sum();
        let estimate = mean_score
            .and_then(|mean| stats::clustered(mean, &influences, used_groups))
            .map(|estimate| estimate.widened(unseen_shift));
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
            estimate,
            influences,
            used_groups,
            unseen_shift,
        }
    }

    fn p_value_against(&self, other: &Self) -> Option<f64> {
        let influences =
            std::array::from_fn(|group| self.influences[group] - other.influences[group]);
        let gap = self.mean_score? - other.mean_score?;
        let gap = stats::clustered(gap, &influences, self.used_groups.min(other.used_groups))?;
        Some(
            gap.widened(self.unseen_shift.hypot(other.unseen_shift))
                .p_value(),
        )
    }
}
