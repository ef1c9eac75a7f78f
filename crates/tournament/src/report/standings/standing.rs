//! How one Player did against one Computer.
#![warn(missing_docs)]

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use arena2048_game::agent::Role;
use arena2048_game::rules::Tile;

use super::rank::Rank;
use super::sample::Sample;
use super::totals::Totals;
use crate::report::games::{Games, PairingGames, Profile};
use crate::stats::{self, ByGroup, Interval, Moments, Rating, SeedSpread, Sequential};

/// The most scores that are kept to draw their distribution.
const MOST_IN_OUTLINE: usize = 401;

/// How one Player did against one Computer. Games that the Computer forfeited are left out.
#[derive(Clone, Debug)]
pub struct Standing {
    player: String,
    computer: String,
    rules: String,
    games: u64,
    distinct_games: Option<u64>,
    pub(crate) profile: Arc<Profile>,
    /// Sorts Players as their runs list them.
    pub(crate) order: (usize, String),
    /// The Players whose games it pools, if any.
    pub(crate) members: Vec<String>,
    pub(crate) scores: Moments,
    /// What perfect play averages against this Computer.
    pub(crate) best_mean: Option<f64>,
    /// Of the mean score.
    #[doc(hidden)]
    pub interval: Option<Interval>,
    /// The lowest score, the three quartiles and the highest.
    pub(crate) five_scores: Option<[f64; 5]>,
    /// All the scores in order, or evenly spaced ones among many.
    pub(crate) outline: Vec<f64>,
    /// How far each group of deals moves the mean, and how many groups have games.
    pub(crate) influences: ByGroup,
    pub(crate) used_groups: usize,
    pub(crate) totals: Totals,
    #[doc(hidden)]
    pub rank: Option<Rank>,
    #[doc(hidden)]
    pub rating: Option<Rating>,
}

impl Standing {
    /// The stages in which its games ended.
    #[doc(hidden)]
    pub fn endings(&self) -> &crate::stats::Endings {
        &self.totals.endings
    }

    /// The rank and the rating are left for the leaderboard to fill in.
    pub(crate) fn new(
        mut pairing: PairingGames,
        games: &Games,
        best_mean: Option<f64>,
    ) -> (Self, Sample) {
        let (mut player, computer) = (games.label(pairing.player), games.label(pairing.computer));
        let mut profile = Arc::clone(games.entrants.profile(pairing.player));
        let members = pairing.members.take();
        if let Some(members) = &members {
            player.clone_from(&members.pool);
            profile = Arc::new(profile.of_pool(&player));
        }
        let totals = Totals::of(&pairing);
        pairing
            .rows
            .retain(|row| row.forfeited_by() != Some(Role::Computer));
        let mut salt = DefaultHasher::new();
        (&player, &computer).hash(&mut salt);
        let mut sample = Sample::new(&pairing.rows, salt.finish(), pairing.is_sequential);
        sample.seeds = members
            .as_ref()
            .and_then(|members| SeedSpread::of(&members.scores));

        let interval = if sample.seeds.is_some() {
            sample.estimate().map(|estimate| estimate.interval())
        } else if sample.is_sequential {
            Sequential::of(&sample.moments).interval()
        } else {
            sample.moments.skewed_interval()
        };
        let kept = sample.ranked.len().min(MOST_IN_OUTLINE);
        let outline =
            (0..kept).filter_map(|index| sample.quantile(index as f64 / (kept - 1).max(1) as f64));
        let quartile = |index| sample.quantile(index as f64 / 4.0).unwrap_or(0.0);
        let (influences, used_groups) = sample.influences();
        let standing = Self {
            player,
            computer,
            rules: pairing.rules,
            games: sample.ranked.len() as u64,
            distinct_games: sample.distinct.map(|distinct| distinct as u64),
            profile,
            order: games.order_of(pairing.player),
            members: members.map(|members| members.names).unwrap_or_default(),
            scores: sample.moments,
            best_mean: best_mean
                .filter(|_| games.entrants.profile(pairing.computer).kind == "random"),
            interval: interval.map(Interval::not_below_zero),
            five_scores: (kept > 0).then(|| std::array::from_fn(quartile)),
            outline: outline.collect(),
            influences,
            used_groups,
            totals,
            rank: None,
            rating: None,
        };
        (standing, sample)
    }

    /// The Player's name, followed by its run if another run has a different Player of that name.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// The Computer's name, likewise. Empty if the games do not give it.
    pub fn computer(&self) -> &str {
        &self.computer
    }

    /// The preset and what overrides it. Empty if the games do not give it.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// The games that count.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The places that it may hold against this Computer, from 1: just one, unless it is tied.
    /// `None` with no games.
    pub fn rank(&self) -> Option<RangeInclusive<usize>> {
        self.rank.map(|rank| rank.best..=rank.worst)
    }

    /// Its rating among this Computer's Players, whose mean is 1500. `None` if it is alone.
    pub fn elo(&self) -> Option<f64> {
        Some(self.rating?.elo)
    }

    /// `None` with no games.
    pub fn mean_score(&self) -> Option<f64> {
        self.scores.mean()
    }

    /// Its mean score as a share of the best possible, which luck may take past 1. That is known on
    /// a solved board, against the `random` Computer.
    pub fn share_of_best(&self) -> Option<f64> {
        Some(self.mean_score()? / self.best_mean.filter(|&best| best > 0.0)?)
    }

    /// The 95% interval of the mean score, which needs at least two games.
    pub fn mean_interval(&self) -> Option<RangeInclusive<f64>> {
        self.interval.map(|interval| interval.low..=interval.high)
    }

    /// `None` with no games.
    pub fn median_score(&self) -> Option<f64> {
        Some(self.five_scores?[2])
    }

    /// The share of games that reached the winning tile.
    pub fn win_rate(&self) -> Option<f64> {
        let [lost, won] = self.totals.lost_and_won;
        share(won, lost + won)
    }

    /// The share of games that reached `tile` or a larger one.
    pub fn reach(&self, tile: Tile) -> Option<f64> {
        share(self.games_reaching(tile), self.games_reaching(Tile::TWO))
    }

    /// The largest tile of any game.
    pub fn max_tile(&self) -> Option<Tile> {
        self.totals.max_tiles.keys().next_back().copied()
    }

    /// The games that the Player forfeited. They count, with the score that it had.
    pub fn forfeits(&self) -> u64 {
        self.totals.forfeits_by(Role::Player)
    }

    /// The games that the Computer forfeited. Leaving those out biases the other figures.
    pub fn computer_forfeits(&self) -> u64 {
        self.totals.forfeits_by(Role::Computer)
    }

    /// The Player's mean time for a turn.
    pub fn mean_turn_time(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.mean_turn_ms()? / 1e3).ok()
    }

    #[doc(hidden)]
    pub fn mean_turn_ms(&self) -> Option<f64> {
        let (micros, turns) = (self.totals.player_micros, self.totals.turns);
        (turns > 0).then(|| micros as f64 / 1e3 / turns as f64)
    }

    /// How often the clock cut short a search of fixed depth, on either side.
    pub fn short_turns(&self) -> u64 {
        self.totals.short_turns
    }

    /// Like [`forfeits`](Self::forfeits), but `None` if the games do not say how they ended.
    #[doc(hidden)]
    pub fn known_forfeits(&self) -> Option<u64> {
        self.totals.has_outcomes.then(|| self.forfeits())
    }

    /// How many of the games ended differently. `None` if they do not give their final grids.
    #[doc(hidden)]
    pub fn distinct_games(&self) -> Option<u64> {
        self.distinct_games
    }

    /// Whether so few games are distinct that its intervals are widened.
    #[doc(hidden)]
    pub fn has_few_distinct(&self) -> bool {
        self.scores.has_few_distinct()
    }

    /// The games that `turn_ms` ended by the Player's timeout, or in which it stopped a search.
    #[doc(hidden)]
    pub fn cut_short_games(&self) -> u64 {
        self.totals.timeouts + self.totals.games_with_short_turns
    }

    /// How many training seeds it pools. `None` unless it is a pool.
    #[doc(hidden)]
    pub fn seeds(&self) -> Option<u64> {
        (!self.members.is_empty()).then_some(self.members.len() as u64)
    }

    /// A pool has no interval for a rate, since that would ignore the spread between its seeds.
    pub(crate) fn win_interval(&self) -> Option<Interval> {
        let [lost, won] = self.totals.lost_and_won;
        stats::wilson_interval(won, lost + won).filter(|_| self.members.is_empty())
    }

    pub(crate) fn reach_interval(&self, tile: Tile) -> Option<Interval> {
        stats::wilson_interval(self.games_reaching(tile), self.games_reaching(Tile::TWO))
            .filter(|_| self.members.is_empty())
    }

    fn games_reaching(&self, tile: Tile) -> u64 {
        self.totals
            .max_tiles
            .range(tile..)
            .map(|(_, games)| games)
            .sum()
    }
}

fn share(count: u64, total: u64) -> Option<f64> {
    (total > 0).then(|| count as f64 / total as f64)
}
