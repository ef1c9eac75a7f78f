//! The Players that met one Computer under one set of rules: ranked, rated and compared in pairs.

use super::pair::Pair;
use super::rank::{MOST_FOR_ALL_PAIRS, Rank, all_pairs};
use super::sample::Sample;
use super::score_difference::{Method, ScoreDifference};
use super::standing::Standing;
use crate::stats::{self, Encounter, ManyMeans};

#[derive(Clone, Debug)]
pub struct Leaderboard {
    /// From the best mean score down. Never empty.
    pub standings: Vec<Standing>,
    /// In the same order. The pairs are computed from these when they are wanted, since keeping
    /// them would take memory for the square of the Players.
    samples: Vec<Sample>,
    /// Each Player but the first against the one above it, or in a large table against the leader.
    pub(crate) main_pairs: Vec<Pair>,
    /// Whether any two Players have too few deals in common to be compared on those.
    pub(crate) has_unpaired: bool,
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
        let compared = pairs_to_compare(samples.len());
        let mut encounters = Vec::with_capacity(compared.len());
        let mut pairs = Vec::new();
        for (a, b) in compared {
            let (difference, games_and_wins) = ScoreDifference::new(&samples[a], &samples[b]);
            if difference.games > 0 {
                encounters.push(Encounter::new(a, b, games_and_wins));
            }
            if a == 0 || !is_large {
                pairs.push(Pair::new(a, b, difference));
            }
        }
        Pair::adjust(&mut pairs);

        // Those whose every game the Computer forfeited come last, with no rank.
        let count = standings.partition_point(|standing| standing.games() > 0);
        let ranks = if is_large {
            let means = samples[..count].iter().map(Sample::estimate);
            let means = ManyMeans::new(means.collect());
            Rank::of(count, all_pairs(count).filter(|&(a, b)| means.differ(a, b)))
        } else {
            Rank::of(count, pairs.iter().filter_map(Pair::verdict))
        };
        let mut ratings = (count > 1)
            .then(|| stats::ratings(count, &encounters))
            .into_iter()
            .flatten();
        let has_pool = samples.iter().any(|sample| sample.seeds.is_some());
        for (standing, rank) in standings.iter_mut().zip(ranks) {
            (standing.rank, standing.rating) = (Some(rank), ratings.next());
            // The interval of a rating knows nothing of the spread between seeds.
            if let Some(rating) = standing.rating.as_mut().filter(|_| has_pool) {
                rating.interval = None;
            }
        }
        let is_main = |pair: &&Pair| is_large || pair.a + 1 == pair.b;
        let is_unpaired = |pair: &Pair| pair.difference.method == Method::Unpaired;
        Self {
            standings,
            samples,
            main_pairs: pairs.iter().filter(is_main).cloned().collect(),
            has_unpaired: pairs.iter().any(is_unpaired),
        }
    }

    /// Empty if the games do not name it.
    pub fn computer(&self) -> &str {
        self.standings[0].computer()
    }

    /// Empty if the games do not name them.
    pub fn rules(&self) -> &str {
        self.standings[0].rules()
    }

    /// Computes the rows of `pairs.csv`, in the order of `a` and then of `b`. Above
    /// [`MOST_FOR_ALL_PAIRS`] Players, they are those with the leader.
    pub(crate) fn pairs(&self) -> Vec<Pair> {
        let samples = &self.samples;
        if samples.len() > MOST_FOR_ALL_PAIRS {
            return self.main_pairs.clone();
        }
        let compare = |(a, b): (usize, usize)| {
            Pair::new(a, b, ScoreDifference::new(&samples[a], &samples[b]).0)
        };
        let mut pairs: Vec<_> = all_pairs(samples.len()).map(compare).collect();
        Pair::adjust(&mut pairs);
        pairs
    }
}

/// Every pair, unless the leaderboard is large. Then the leader is compared with everyone, and each
/// other Player with those 1, 2, 4, 8 and so on places below it, which is enough to rate them all.
fn pairs_to_compare(count: usize) -> Vec<(usize, usize)> {
    let is_large = count > MOST_FOR_ALL_PAIRS;
    let mut compared = Vec::new();
    for a in 0..count {
        let next = |&gap: &usize| Some(if is_large && a > 0 { 2 * gap } else { gap + 1 });
        let rivals = std::iter::successors(Some(1), next).map(|gap| a + gap);
        compared.extend(rivals.take_while(|&b| b < count).map(|b| (a, b)));
    }
    compared
}
