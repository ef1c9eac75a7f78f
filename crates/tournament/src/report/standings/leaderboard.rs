//! The Players that met one Computer under one set of rules: ranked, rated and compared in pairs.

use super::pair::Pair;
use super::rank::Rank;
use super::sample::Sample;
use super::score_difference::ScoreDifference;
use super::standing::Standing;
use crate::stats::{self, ALPHA, Encounter, Estimate};

/// Above this many Players, every pair would be more rows than anyone reads.
const MOST_FOR_ALL_PAIRS: usize = 300;

#[derive(Clone, Debug)]
pub struct Leaderboard {
    /// From the best mean score down. Never empty.
    pub standings: Vec<Standing>,
    /// In the order of `a`, and then of `b`.
    pub pairs: Vec<Pair>,
}

impl Leaderboard {
    pub(crate) fn new(mut players: Vec<(Standing, Sample)>) -> Self {
        let mean = |standing: &Standing| standing.mean_score().unwrap_or(-1.0);
        players.sort_by(|(a, _), (b, _)| {
            let by_mean = mean(b).total_cmp(&mean(a));
            by_mean.then_with(|| a.player().cmp(b.player()))
        });
        let (mut standings, samples): (Vec<_>, Vec<_>) = players.into_iter().unzip();
        let is_large = samples.len() > MOST_FOR_ALL_PAIRS;

        let (mut pairs, mut encounters) = (Vec::new(), Vec::new());
        for (a, b) in pairs_to_compare(samples.len(), is_large) {
            let (difference, [games, wins]) = ScoreDifference::new(&samples[a], &samples[b]);
            if difference.games > 0 {
                encounters.push(Encounter { a, b, games, wins });
            }
            if a == 0 || !is_large {
                let (p_adjusted, games_needed) = (None, None);
                pairs.push(Pair {
                    a,
                    b,
                    difference,
                    p_adjusted,
                    games_needed,
                });
            }
        }
        Pair::adjust(&mut pairs);

        // Those whose every game the Computer forfeited come last, with no rank.
        let count = standings.partition_point(|standing| standing.games() > 0);
        let ranks = if is_large {
            rank_by_means(&samples[..count])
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

/// Every pair, unless the leaderboard is large. Then the leader is compared with everyone, and each
/// other Player with those 1, 2, 4, 8 and so on places below it, which is enough to rate them all.
fn pairs_to_compare(count: usize, is_large: bool) -> Vec<(usize, usize)> {
    let mut compared = Vec::new();
    for a in 0..count {
        let next = |&gap: &usize| Some(if is_large && a > 0 { 2 * gap } else { gap + 1 });
        let rivals = std::iter::successors(Some(1), next).map(|gap| a + gap);
        compared.extend(rivals.take_while(|&b| b < count).map(|b| (a, b)));
    }
    compared
}

/// Ranks from the means and their errors alone, with Bonferroni's correction for all the pairs.
fn rank_by_means(samples: &[Sample]) -> Vec<Rank> {
    let count = samples.len();
    let level = ALPHA / (count * count.saturating_sub(1) / 2).max(1) as f64;
    let with_critical_t = |mean: Estimate| (mean, stats::critical_t(level, mean.freedom));
    let means: Vec<_> = samples
        .iter()
        .map(|sample| sample.moments.estimate().map(with_critical_t))
        .collect();
    let is_shown = |&(a, b): &(usize, usize)| {
        means[a]
            .zip(means[b])
            .is_some_and(|((a, a_critical), (b, b_critical))| {
                let variance = a.error.powi(2) + b.error.powi(2);
                (a.value - b.value).powi(2) > a_critical.max(b_critical).powi(2) * variance
            })
    };
    let all_pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
    Rank::of(count, all_pairs.filter(is_shown))
}
