//! CMA-ES over coordinates from 0 to 1, with settings that suit very noisy scores.
//!
//! The search depends only on its seed and the scores so far, so it is repeated from its start for
//! each round. That is quick, lets a whole round be played at once, and is how a tuning resumes.

use cmaes::{CMAESOptions, DVector, Mode};

/// The spread of the first round, which covers most of each range.
const FIRST_STEP: f64 = 0.35;

/// Many points with few games each average out more noise than few points with many.
const TIMES_THE_USUAL_POINTS: f64 = 5.0;

/// A point outside the ranges is played at the nearest point inside, and loses this share of its
/// score times the squared distance. That keeps the search from drifting away.
const COST_OF_LEAVING: f64 = 2.0;

const FIRST_GAMES: u64 = 2;

/// A bot's process starts afresh for each point, so after the first rounds it gets more games.
const FEWEST_GAMES_OF_A_BOT: u64 = 5;

/// Each round has at least this share of the games before it, since the differences between its
/// points shrink as the search closes in.
const GROWTH: f64 = 0.07;

/// The best point is the average of the search's centre over this last share of the games.
const AVERAGED_SHARE: f64 = 0.3;

pub(super) type Point = Vec<f64>;

pub(super) struct Search {
    pub start: Point,
    pub seed: u64,
    pub is_of_a_bot: bool,
}

/// Where the search stands after some rounds.
pub(super) struct Outlook {
    /// Its estimate of the best point. That is no single trial, whose score is mostly luck.
    pub best: Point,
    pub next_round: Vec<Point>,
}

impl Search {
    pub fn points_per_round(&self) -> usize {
        (TIMES_THE_USUAL_POINTS * (4.0 + 3.0 * (self.start.len() as f64).ln())) as usize
    }

    /// The games of each point, in each round from the first on.
    pub fn games_per_point(&self) -> impl Iterator<Item = u64> + use<> {
        let fewest = if self.is_of_a_bot {
            FEWEST_GAMES_OF_A_BOT
        } else {
            FIRST_GAMES
        };
        (FIRST_GAMES..).scan(0, move |so_far: &mut u64, rising| {
            let games = fewest.min(rising).max((GROWTH * *so_far as f64) as u64);
            *so_far += games;
            Some(games)
        })
    }

    /// `scores` has the mean score of each point of some whole rounds, in order.
    pub fn after(&self, scores: &[f64]) -> Outlook {
        let (mut known, mut next_round) = (scores.iter(), Vec::new());
        let rate = |point: &DVector<f64>| {
            let Some(score) = known.next() else {
                next_round.push(Vec::from_iter(point.iter().copied()));
                return 0.0;
            };
            let outside = point.iter().map(|it| (it - it.clamp(0.0, 1.0)).powi(2));
            (score + 1.0) / (1.0 + COST_OF_LEAVING * outside.sum::<f64>())
        };
        // Halfway to the middle, so that a start in a corner wastes few points outside the ranges.
        let centre = Vec::from_iter(self.start.iter().map(|at| f64::midpoint(*at, 0.5)));
        let options = CMAESOptions::new(centre, FIRST_STEP)
            .mode(Mode::Maximize)
            .population_size(self.points_per_round())
            .seed(self.seed);
        let mut search = options.build(rate).expect("these options are valid");

        let rounds = self
            .games_per_point()
            .take(scores.len() / self.points_per_round());
        let mut centres = Vec::new();
        for games in rounds {
            // Its reasons to stop assume exact scores, so only the budget ends the search.
            let _ = search.next();
            centres.push((games, Vec::from_iter(search.mean().iter().copied())));
        }
        let _ = search.next();
        drop(search);
        let best = average_of_latest(&centres).unwrap_or_else(|| self.start.clone());
        Outlook { best, next_round }
    }
}

/// Each centre comes with the games of its round.
fn average_of_latest(centres: &[(u64, Point)]) -> Option<Point> {
    let all_games: u64 = centres.iter().map(|(games, _)| games).sum();
    let mut later_games = 0;
    let latest = Vec::from_iter(centres.iter().rev().take_while(|(games, _)| {
        later_games += games;
        (later_games - games) as f64 <= AVERAGED_SHARE * all_games as f64
    }));
    let mean =
        |index: usize| latest.iter().map(|it| it.1[index]).sum::<f64>() / latest.len() as f64;
    Some((0..centres.first()?.1.len()).map(mean).collect())
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Rng;

    use super::*;

    #[test]
    fn it_finds_the_top_of_a_hill_through_noise_as_large_as_that_of_games() {
        let top = [0.8, 0.0, 0.35];
        let distance = |point: &Point| {
            let gaps = (point.iter().zip(top)).map(|(at, top)| (at.clamp(0.0, 1.0) - top).powi(2));
            gaps.sum::<f64>().sqrt()
        };
        for seed in 0..3 {
            let search = Search {
                start: vec![0.1, 0.9, 0.9],
                seed,
                is_of_a_bot: false,
            };
            let (mut scores, mut rng) = (Vec::new(), Rng::new(seed));
            for games in search.games_per_point().take(30) {
                for point in search.after(&scores).next_round {
                    let luck = (0..games).map(|_| 2.0 * rng.fraction()).sum::<f64>() / games as f64;
                    scores.push(1e4 * luck / (1.0 + 10.0 * distance(&point).powi(2)));
                }
            }
            let missed_by = distance(&search.after(&scores).best);
            assert!(missed_by < 0.1, "{missed_by}");
        }
    }
}
