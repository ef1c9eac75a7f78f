//! Seeded simulations on the scores of real Players, drawn from `tests/data/scores.csv`.

use std::collections::BTreeMap;

use arena2048_game::random::{Deal, Rng};

use super::sample::Sample;
use super::score_difference::ScoreDifference;
use crate::report::comparison::{Comparison, Margin, Verdict};
use crate::report::games::{Ending, Facts, PackedGame};
use crate::stats::{self, Encounter, Moments};

/// Each Player's scores, which stand for all that it could score.
fn populations() -> BTreeMap<&'static str, Vec<u64>> {
    let mut populations: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for line in include_str!("../../../tests/data/scores.csv")
        .lines()
        .skip(1)
    {
        let (player, score) = line.split_once(',').unwrap();
        populations
            .entry(player)
            .or_default()
            .push(score.parse().unwrap());
    }
    assert_eq!(populations.len(), 5);
    populations
}

fn draw(rng: &mut Rng, scores: &[u64]) -> u64 {
    scores[rng.below(scores.len())]
}

fn mean(scores: &[u64]) -> f64 {
    scores.iter().sum::<u64>() as f64 / scores.len() as f64
}

fn share_of(trials: u32, mut succeeds: impl FnMut() -> bool) -> f64 {
    (0..trials).filter(|_| succeeds()).count() as f64 / f64::from(trials)
}

/// Plays until there is a verdict, as `compare` does.
fn compare(margin: Margin, most: u64, mut deal: impl FnMut() -> [u64; 2]) -> Comparison {
    let mut moves = 0;
    compare_games(margin, most, || {
        // Each game has its own length, so that all are distinct.
        moves += 1;
        deal().map(|score| ending(score, moves))
    })
}

fn ending(score: u64, moves: u64) -> Ending {
    let facts = Facts {
        score,
        moves: Some(moves),
        ..Facts::default()
    };
    PackedGame::new(&facts, 0).ending()
}

fn compare_games(margin: Margin, most: u64, mut deal: impl FnMut() -> [Ending; 2]) -> Comparison {
    let mut comparison = Comparison::new(margin);
    while comparison.deals < most && comparison.verdict() == Verdict::Undecided {
        comparison.add(deal());
    }
    comparison
}

#[test]
fn the_interval_of_a_mean_covers_it_93_to_97_percent_of_the_time() {
    let mut rng = Rng::new(2048);
    for (player, scores) in populations() {
        for games in [30, 50, 100, 300] {
            let mut sample = vec![0.0; games];
            let coverage = share_of(4000, || {
                sample.fill_with(|| draw(&mut rng, &scores) as f64);
                let interval = Moments::of(sample.iter().copied())
                    .skewed_interval()
                    .unwrap();
                (interval.low..=interval.high).contains(&mean(&scores))
            });
            println!("{player}, {games} games: {coverage}");
            assert!((0.93..=0.97).contains(&coverage), "{player}, {games} games");
        }
    }
}

/// The share of trials that name a winner. Each Player's scores get 400 trials, since the share
/// for one Player alone would be off by a percentage point or two.
fn false_alarms(mut trial: impl FnMut(&[u64]) -> Comparison) -> f64 {
    let populations = populations();
    let mut in_turn = populations.values().cycle();
    let share = share_of(2000, || {
        let verdict = trial(in_turn.next().unwrap()).verdict();
        matches!(verdict, Verdict::AHigher | Verdict::BHigher)
    });
    println!("false alarms: {share}");
    share
}

#[test]
#[ignore = "needs half a minute"]
fn equal_players_are_called_different_5_percent_of_the_time_at_most() {
    let mut rng = Rng::new(2048);
    let wrong = false_alarms(|scores| {
        let deal = || [(); 2].map(|()| draw(&mut rng, scores));
        compare(Margin::Percent(2.0), 20_000, deal)
    });
    assert!(wrong <= 0.05);
}

/// The worst case for a t test: the differences are as skewed as the scores.
#[test]
fn a_player_and_one_that_always_scores_its_mean_are_seldom_called_different() {
    let mut rng = Rng::new(2048);
    let wrong = false_alarms(|scores| {
        let steady = mean(scores).round() as u64;
        compare(Margin::Points(0.0), 3000, || {
            [draw(&mut rng, scores), steady]
        })
    });
    assert!(wrong <= 0.05);
}

#[test]
fn a_change_that_seldom_matters_is_seldom_taken_for_none() {
    let (mut rng, scores) = (Rng::new(2048), &populations()["expectimax depth=2"]);
    let wrong = share_of(400, || {
        // A crash on one deal in 30 costs 3.3%.
        let deal = || {
            let score = draw(&mut rng, scores);
            [score, if rng.below(30) == 0 { 0 } else { score }]
        };
        compare(Margin::Percent(2.0), 20_000, deal).verdict() != Verdict::AHigher
    });
    assert!(wrong <= 0.05, "{wrong}");
}

/// The first is ahead by 10 on 49 starts in 50, and its one bad start puts it behind on average.
#[test]
fn a_rare_bad_start_is_waited_for_when_few_games_are_distinct() {
    let mut rng = Rng::new(2048);
    let wrong = share_of(400, || {
        let deal =
            || [if rng.below(50) == 0 { 1000 } else { 2040 }, 2030].map(|score| ending(score, 1));
        compare_games(Margin::Points(0.0), 2000, deal).verdict() == Verdict::AHigher
    });
    assert!(wrong <= 0.05, "{wrong}");
}

#[test]
fn depth_3_is_separated_from_depth_2_within_60_deals_as_a_median() {
    let (mut rng, populations) = (Rng::new(2048), populations());
    let sides = ["expectimax depth=2", "expectimax depth=3"].map(|name| &populations[name]);
    let trial = |_| {
        let comparison = compare(Margin::Percent(2.0), 20_000, || {
            sides.map(|side| draw(&mut rng, side))
        });
        assert_eq!(comparison.verdict(), Verdict::BHigher);
        comparison.deals
    };
    let mut deals: Vec<_> = (0..1001).map(trial).collect();
    deals.sort_unstable();
    println!("median {}, nine in ten within {}", deals[500], deals[900]);
    assert!(deals[500] <= 60);
}

fn sample(rng: &mut Rng, scores: &[u64], seed: Option<u64>) -> Sample {
    let row = |game| {
        let facts = Facts {
            deal: seed.map(|seed| Deal::new(seed, game)),
            score: draw(rng, scores),
            ..Facts::default()
        };
        PackedGame::new(&facts, 0)
    };
    let mut rows: Vec<_> = (1..=60).map(row).collect();
    rows.sort_by_key(PackedGame::order);
    Sample::new(&rows, draw(rng, scores), false)
}

/// Among equals, every true rating is 1500.
#[test]
fn the_interval_of_a_rating_covers_it_with_deals_and_without() {
    let (mut rng, scores) = (Rng::new(2048), &populations()["greedy"]);
    for seed in [Some(1), None] {
        let coverage = share_of(500, || {
            let samples = [(); 8].map(|()| sample(&mut rng, scores, seed));
            let encounter = |(a, b): (usize, usize)| {
                Encounter::new(a, b, ScoreDifference::new(&samples[a], &samples[b]).1)
            };
            let pairs = (0..8).flat_map(|a| (a + 1..8).map(move |b| (a, b)));
            let ratings = stats::ratings(8, &pairs.map(encounter).collect::<Vec<_>>());
            let interval = ratings[0].interval.unwrap();
            (interval.low..=interval.high).contains(&1500.0)
        });
        println!("seed {seed:?}: {coverage}");
        assert!((0.92..=0.98).contains(&coverage), "{seed:?}");
    }
}

#[test]
fn without_deals_every_game_meets_every_other() {
    let mut rng = Rng::new(2048);
    let [a, b] = [[4, 8, 12, 40], [0, 4, 8, 8]].map(|scores| sample(&mut rng, &scores, None));
    let mut halves = 0;
    for (a, b) in a
        .ranked
        .iter()
        .flat_map(|a| b.ranked.iter().map(move |b| (a, b)))
    {
        halves += 1 + a.score().cmp(&b.score()) as i32;
    }
    let share = ScoreDifference::new(&a, &b).0.win_share.unwrap();
    assert!((share - f64::from(halves) / 7200.0).abs() < 1e-12);
}
