//! The scores of one pairing, arranged to be compared with others.

use crate::report::games::PackedGame;
use crate::stats::{self, ByGroup, Estimate, GROUPS, Moments, SeedSpread};

/// A score and the group of its deal, in one word that sorts by score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupedScore(u64);

impl GroupedScore {
    fn new(score: u64, group: usize) -> Self {
        Self(score.saturating_mul(GROUPS as u64) | group as u64)
    }

    pub fn score(self) -> u64 {
        self.0 / GROUPS as u64
    }

    pub fn group(self) -> usize {
        self.0 as usize % GROUPS
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    /// Every game, from the lowest score up.
    pub ranked: Vec<GroupedScore>,
    pub moments: Moments,
    /// How many games ended differently. `None` unless each has its final grid.
    pub distinct: Option<usize>,
    /// The hash of each deal, in order.
    pub deals: Vec<u64>,
    /// The score on each deal. A deal that was played twice, with different results, has the mean.
    pub by_deal: Vec<f64>,
    /// How many games have no known deal.
    pub without_deal: usize,
    pub is_sequential: bool,
    /// If the games are those of a pool.
    pub seeds: Option<SeedSpread>,
}

impl Sample {
    /// `rows` are in order. Those with no deal are spread over the groups by `salt`.
    pub fn new(rows: &[PackedGame], salt: u64, is_sequential: bool) -> Self {
        let distinct = count_distinct(rows);
        let scored = |(row, index): (&PackedGame, u64)| {
            let hash = row
                .deal()
                .unwrap_or(stats::scramble(salt.wrapping_add(index)));
            GroupedScore::new(row.score, stats::group_of(hash))
        };
        let mut ranked: Vec<_> = rows.iter().zip(0..).map(scored).collect();
        ranked.sort_unstable();

        let dealt = rows.partition_point(|row| row.deal().is_some());
        let (mut deals, mut by_deal) = (Vec::with_capacity(dealt), Vec::with_capacity(dealt));
        for same in rows[..dealt].chunk_by(|a, b| a.deal() == b.deal()) {
            deals.extend(same[0].deal());
            by_deal.push(same.iter().map(|row| row.score as f64).sum::<f64>() / same.len() as f64);
        }
        let moments = Moments::of(ranked.iter().map(|game| game.score() as f64));
        Self {
            moments: distinct.map_or(moments, |distinct| moments.with_distinct(distinct)),
            distinct,
            ranked,
            deals,
            by_deal,
            without_deal: rows.len() - dealt,
            is_sequential,
            seeds: None,
        }
    }

    /// The mean with its standard error, which for a pool counts the spread between its seeds.
    pub fn estimate(&self) -> Option<Estimate> {
        Some(
            self.independent_scores()
                .estimate()?
                .over_seeds(&[self.seeds]),
        )
    }

    /// The seeds of a pool share the luck of each deal, so there a deal counts once.
    pub fn independent_scores(&self) -> Moments {
        if self.seeds.is_none() || self.without_deal > 0 || self.by_deal.len() < 2 {
            return self.moments;
        }
        Moments::of(self.by_deal.iter().copied()).standing_for(&self.moments)
    }

    /// The score `share` of the way from the lowest to the highest, interpolated.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let position = share * self.ranked.len().checked_sub(1)? as f64;
        let [below, above] =
            [position.floor(), position.ceil()].map(|at| self.ranked[at as usize].score() as f64);
        Some(below + (above - below) * position.fract())
    }

    /// How far each group of deals moves the mean, and how many groups have games.
    pub fn influences(&self) -> (ByGroup, usize) {
        let (mut influences, mut used) = ([0.0; GROUPS], [false; GROUPS]);
        let mean = self.moments.mean().unwrap_or(0.0);
        for game in &self.ranked {
            influences[game.group()] += (game.score() as f64 - mean) / self.ranked.len() as f64;
            used[game.group()] = true;
        }
        (influences, used.iter().filter(|&&used| used).count())
    }
}

/// Scores alone will not do: those of quite different games are often equal.
fn count_distinct(rows: &[PackedGame]) -> Option<usize> {
    rows.iter().all(PackedGame::has_grid).then(|| {
        let mut endings: Vec<_> = rows.iter().map(PackedGame::ending).collect();
        endings.sort_unstable();
        endings.dedup();
        endings.len()
    })
}
