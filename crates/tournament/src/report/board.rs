//! The Players that met one Computer under one set of rules: ranked, rated and compared in pairs.

use super::duel::Duel;
use super::sample::Sample;
use super::{Pair, Rank, Standing};
use crate::stats::{self, ALPHA, Encounter, Estimate};

/// Above this many Players, every pair would be more rows than anyone reads.
pub(super) const MOST_FOR_ALL_PAIRS: usize = 300;

#[derive(Clone, Debug)]
pub struct Board {
    /// From the best mean score down. Never empty.
    pub standings: Vec<Standing>,
    /// In the order of `a`, and then of `b`.
    pub pairs: Vec<Pair>,
}

impl Board {
    pub(super) fn new(mut players: Vec<(Standing, Sample)>) -> Self {
        let mean = |standing: &Standing| standing.mean_score().unwrap_or(-1.0);
        players.sort_by(|(a, _), (b, _)| {
            let by_mean = mean(b).total_cmp(&mean(a));
            by_mean.then_with(|| a.player().cmp(b.player()))
        });
        let (mut standings, samples): (Vec<_>, Vec<_>) = players.into_iter().unzip();
        let is_crowd = samples.len() > MOST_FOR_ALL_PAIRS;

        let (mut pairs, mut encounters) = (Vec::new(), Vec::new());
        for (a, b) in meetings(samples.len(), is_crowd) {
            let (duel, [games, wins]) = Duel::new(&samples[a], &samples[b]);
            if duel.games > 0 {
                encounters.push(Encounter { a, b, games, wins });
            }
            if a == 0 || !is_crowd {
                let (p_adjusted, games_needed) = (None, None);
                pairs.push(Pair {
                    a,
                    b,
                    duel,
                    p_adjusted,
                    games_needed,
                });
            }
        }
        Pair::correct(&mut pairs);

        // Those whose every game the Computer forfeited come last, with no rank.
        let count = standings.partition_point(|standing| standing.games() > 0);
        let ranks = if is_crowd {
            rank_crowd(&samples[..count])
        } else {
            Rank::of(count, pairs.iter().filter_map(Pair::verdict))
        };
        let mut ratings = (count > 1)
            .then(|| stats::ratings(count, &encounters))
            .into_iter()
            .flatten();
        for (standing, rank) in standings.iter_mut().zip(ranks) {
            (standing.rank, standing.rating) = (Some(rank), ratings.next());
        }
        Self { standings, pairs }
    }

    /// Empty if the games do not name it.
    pub fn computer(&self) -> &str {
        self.standings[0].computer()
    }

    /// Empty if the games do not name them.
    pub fn rules(&self) -> &str {
        self.standings[0].rules()
    }

    /// The Players in places `a` and `b`, if they were compared. `a` comes first.
    pub fn pair(&self, a: usize, b: usize) -> Option<&Pair> {
        let found = self
            .pairs
            .binary_search_by_key(&(a, b), |pair| (pair.a, pair.b));
        found.ok().map(|index| &self.pairs[index])
    }
}

/// The pairs to compare. In a crowd, the leader meets everyone, and the others those 1, 2, 4, 8 and
/// so on places below them, which is enough to rate them all.
fn meetings(count: usize, is_crowd: bool) -> Vec<(usize, usize)> {
    let mut meetings = Vec::new();
    for a in 0..count {
        let next = |&gap: &usize| Some(if is_crowd && a > 0 { 2 * gap } else { gap + 1 });
        let rivals = std::iter::successors(Some(1), next).map(|gap| a + gap);
        meetings.extend(rivals.take_while(|&b| b < count).map(|b| (a, b)));
    }
    meetings
}

/// Ranks from the means and their errors alone, with Bonferroni's correction for all the pairs.
fn rank_crowd(samples: &[Sample]) -> Vec<Rank> {
    let count = samples.len();
    let level = ALPHA / (count * count.saturating_sub(1) / 2).max(1) as f64;
    let with_bar = |mean: Estimate| (mean, stats::critical_t(level, mean.freedom));
    let means: Vec<_> = samples
        .iter()
        .map(|sample| sample.moments.estimate().map(with_bar))
        .collect();
    let is_shown = |&(a, b): &(usize, usize)| {
        means[a]
            .zip(means[b])
            .is_some_and(|((a, a_bar), (b, b_bar))| {
                let variance = a.error.powi(2) + b.error.powi(2);
                (a.value - b.value).powi(2) > a_bar.max(b_bar).powi(2) * variance
            })
    };
    let all_pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
    Rank::of(count, all_pairs.filter(is_shown))
}
