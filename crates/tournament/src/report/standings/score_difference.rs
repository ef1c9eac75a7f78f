//! The difference between two samples of scores: paired if they share their deals, else unpaired.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::sample::Sample;
use crate::stats::{self, ByGroup, Estimate, GROUPS, Interval, Moments, Sequential};

/// How an interval and a p-value were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Paired,
    /// Paired, and valid for a run that stopped as soon as its scores gave a verdict.
    Sequential,
    Unpaired,
}

impl Method {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Paired => "paired",
            Self::Sequential => "sequential",
            Self::Unpaired => "unpaired",
        }
    }
}

/// The scores of `a`, minus those of `b`.
#[derive(Clone, Debug)]
pub struct ScoreDifference {
    pub method: Method,
    /// The number of shared deals. If unpaired, the games of the side that has fewer.
    pub games: u64,
    pub mean: Option<f64>,
    pub interval: Option<Interval>,
    pub p_value: Option<f64>,
    /// The standard deviation of the difference in one game.
    pub spread: Option<f64>,
    /// The size of one more difference that the test allows for, if few games are distinct.
    unseen: f64,
    /// The deals on which `a` scored more, and those on which `b` did.
    pub wins: Option<[u64; 2]>,
    /// The chance that `a` outscores `b`, a draw counting half.
    pub win_share: Option<f64>,
    /// Whether either side is a pool, so that more games alone may never separate them.
    pub has_pool: bool,
}

/// The games, and the wins of `a`, by group.
pub(crate) type GamesAndWins = [ByGroup; 2];

impl ScoreDifference {
    pub(crate) fn new(a: &Sample, b: &Sample) -> (Self, GamesAndWins) {
        let shared = SharedDeals::of(a, b);
        let fewest = (a.deals.len() + a.without_deal).min(b.deals.len() + b.without_deal);
        // Pairing is not worth it if it would leave out most of the games.
        let (mut difference, games_and_wins) = if 2 * shared.deals.len() >= fewest {
            Self::paired(&shared, a, b)
        } else {
            Self::unpaired(a, b)
        };
        let [games, wins] = games_and_wins.map(|by_group| by_group.iter().sum::<f64>());
        difference.has_pool = a.seeds.or(b.seeds).is_some();
        difference.win_share = (games > 0.0).then(|| wins / games);
        (difference, games_and_wins)
    }

    /// How many games each a test at `level` would likely need to confirm the gap seen so far.
    pub(crate) fn games_to_separate(&self, level: f64) -> Option<u64> {
        let gap = self.mean.filter(|_| !self.has_pool)?;
        let games = stats::games_to_detect(gap, self.spread?, self.unseen, level)?;
        Some((games as u64).max(self.games + 1))
    }

    fn paired(shared: &SharedDeals, a: &Sample, b: &Sample) -> (Self, GamesAndWins) {
        // Summing distances from a typical difference keeps the squares from cancelling.
        let origin = shared.a.first().map_or(0.0, |first| first - shared.b[0]);
        let (mut total, mut start) = (Sums::default(), 0);
        let [mut games, mut wins] = [[0.0; GROUPS]; 2];
        for group in 0..GROUPS {
            let end = shared
                .deals
                .partition_point(|&deal| stats::group_of(deal) <= group);
            let sums = Sums::of(&shared.a[start..end], &shared.b[start..end], origin);
            games[group] = (end - start) as f64;
            wins[group] = (games[group] + sums.ahead - sums.behind) / 2.0;
            (total, start) = (total.plus(sums), end);
        }

        let differences = Moments::of_sums(start as f64, origin, total.distance, total.squares)
            .with_unseen_of(&a.moments, &b.moments);
        let (method, interval, p_value) = if a.is_sequential && b.is_sequential {
            let test = Sequential::of_differences(&differences, &a.moments, &b.moments);
            (Method::Sequential, test.interval(), test.p_value())
        } else {
            let estimate = differences.estimate();
            let estimate = estimate.map(|estimate| estimate.over_seeds(&[a.seeds, b.seeds]));
            let interval = estimate.map(|estimate| estimate.interval());
            (
                Method::Paired,
                interval,
                estimate.map(|estimate| estimate.p_value()),
            )
        };
        let difference = Self {
            method,
            games: start as u64,
            mean: differences.mean(),
            interval,
            p_value,
            spread: differences.deviation(),
            unseen: differences.unseen_distance(),
            wins: Some([total.ahead as u64, total.behind as u64]),
            win_share: None,
            has_pool: false,
        };
        (difference, [games, wins])
    }

    fn unpaired(a: &Sample, b: &Sample) -> (Self, GamesAndWins) {
        let estimate = Estimate::unpaired(&a.independent_scores(), &b.independent_scores());
        let estimate = estimate.map(|estimate| estimate.over_seeds(&[a.seeds, b.seeds]));
        let deviations = a.moments.deviation().zip(b.moments.deviation());
        let difference = Self {
            method: Method::Unpaired,
            games: a.ranked.len().min(b.ranked.len()) as u64,
            mean: a.moments.mean().zip(b.moments.mean()).map(|(a, b)| a - b),
            interval: estimate.map(|estimate| estimate.interval()),
            p_value: estimate.map(|estimate| estimate.p_value()),
            spread: deviations.map(|(a, b)| a.hypot(b)),
            unseen: a
                .moments
                .unseen_distance()
                .hypot(b.moments.unseen_distance()),
            wins: None,
            win_share: None,
            has_pool: false,
        };

        // Every game meets every other, and the outcome is scaled to as many as could be paired.
        // A group is credited with the mean, and with how far its games on both sides pull it.
        let ([a_games, a_beat], [b_games, b_beat]) = (shares_beaten(a, b), shares_beaten(b, a));
        let (share, weight) = (a_beat.iter().sum::<f64>(), difference.games as f64);
        let games: ByGroup = std::array::from_fn(|g| weight * (a_games[g] + b_games[g]) / 2.0);
        let wins = std::array::from_fn(|g| {
            let pull = (a_beat[g] - share * a_games[g]) - (b_beat[g] - (1.0 - share) * b_games[g]);
            share * games[g] + weight * pull
        });
        (difference, [games, wins])
    }
}

/// For each group of deals: its share of the games of `own`, and the share that its games win of
/// all comparisons between a game of `own` and a game of `other`.
fn shares_beaten(own: &Sample, other: &Sample) -> GamesAndWins {
    let (mut games, mut halves) = ([0_u64; GROUPS], [0_u64; GROUPS]);
    let (mut below, mut not_above) = (0, 0);
    let score_at = |index: usize| {
        other
            .ranked
            .get(index)
            .map_or(u64::MAX, |game| game.score())
    };
    for game in &own.ranked {
        while score_at(below) < game.score() {
            below += 1;
        }
        while score_at(not_above) <= game.score() {
            not_above += 1;
        }
        games[game.group()] += 1;
        halves[game.group()] += (below + not_above) as u64;
    }
    let (own_count, other_count) = (own.ranked.len() as f64, other.ranked.len() as f64);
    [
        games.map(|count| count as f64 / own_count),
        halves.map(|count| count as f64 / (2.0 * own_count * other_count)),
    ]
}

/// The deals that both played, and the score of each side on them.
struct SharedDeals<'a> {
    deals: Cow<'a, [u64]>,
    a: Cow<'a, [f64]>,
    b: Cow<'a, [f64]>,
}

impl<'a> SharedDeals<'a> {
    fn of(a: &'a Sample, b: &'a Sample) -> Self {
        if a.deals == b.deals {
            return Self {
                deals: Cow::Borrowed(&a.deals),
                a: Cow::Borrowed(&a.by_deal),
                b: Cow::Borrowed(&b.by_deal),
            };
        }
        let most = a.deals.len().min(b.deals.len());
        let mut deals = Vec::with_capacity(most);
        let (mut a_scores, mut b_scores) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let (mut i, mut j) = (0, 0);
        while let (Some(a_deal), Some(b_deal)) = (a.deals.get(i), b.deals.get(j)) {
            let order = a_deal.cmp(b_deal);
            if order == Ordering::Equal {
                deals.push(*a_deal);
                a_scores.push(a.by_deal[i]);
                b_scores.push(b.by_deal[j]);
            }
            i += usize::from(order.is_le());
            j += usize::from(order.is_ge());
        }
        Self {
            deals: deals.into(),
            a: a_scores.into(),
            b: b_scores.into(),
        }
    }
}

/// Sums over the differences of two rows of scores.
#[derive(Clone, Copy, Default)]
struct Sums {
    distance: f64,
    squares: f64,
    ahead: f64,
    behind: f64,
}

impl Sums {
    /// With 300 Players this runs over a billion differences, so it has no branch.
    fn of(a: &[f64], b: &[f64], origin: f64) -> Self {
        let one = |(a, b): (&f64, &f64)| Self {
            distance: a - b - origin,
            squares: (a - b - origin).powi(2),
            ahead: f64::from(a > b),
            behind: f64::from(a < b),
        };
        a.iter().zip(b).map(one).fold(Self::default(), Self::plus)
    }

    fn plus(self, other: Self) -> Self {
        Self {
            distance: self.distance + other.distance,
            squares: self.squares + other.squares,
            ahead: self.ahead + other.ahead,
            behind: self.behind + other.behind,
        }
    }
}
