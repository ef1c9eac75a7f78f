//! Bradley-Terry ratings on the Elo scale.
//!
//! An entrant of strength `s` outscores one of strength `t` with odds `e^(s - t)`. Each also gets
//! one imaginary draw against strength 0, which keeps it finite if it wins or loses everything.

use std::f64::consts::LN_10;

use super::{ALPHA, ByGroup, GROUPS, Interval, critical_t};

/// The mean of the ratings.
const CENTRE: f64 = 1500.0;

/// 400 points are odds of ten to one.
const POINTS_PER_STRENGTH: f64 = 400.0 / LN_10;

const MOST_NEWTON_STEPS: usize = 200;
/// Newton's method ends with a step this short, which leaves an error about a thousandth as large.
const LAST_STEP: f64 = 1e-4;

/// How entrant `a` did against entrant `b` in each group of deals. A draw is half a win.
#[derive(Clone, Debug)]
pub(crate) struct Encounter {
    a: usize,
    b: usize,
    /// In single precision, since these take most of the memory of a report on many Players.
    games: [f32; GROUPS],
    wins: [f32; GROUPS],
}

impl Encounter {
    pub fn new(a: usize, b: usize, games_and_wins: [ByGroup; 2]) -> Self {
        let [games, wins] = games_and_wins.map(|by_group| by_group.map(|count| count as f32));
        Self { a, b, games, wins }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// `None` with too few deals.
    pub interval: Option<Interval>,
}

/// An encounter's totals.
#[derive(Clone, Copy)]
struct EncounterTotals {
    a: usize,
    b: usize,
    games: f64,
    wins: f64,
}

/// Rates entrants `0..count`.
///
/// Each score is compared with every rival's, so the comparisons are far from independent, and the
/// likelihood would make the errors too small. They come from a jackknife over the groups instead.
pub(crate) fn ratings(count: usize, encounters: &[Encounter]) -> Vec<Rating> {
    let edge = |encounter: &Encounter| EncounterTotals {
        a: encounter.a,
        b: encounter.b,
        games: encounter.games.into_iter().map(f64::from).sum(),
        wins: encounter.wins.into_iter().map(f64::from).sum(),
    };
    let edges: Vec<_> = encounters.iter().map(edge).collect();
    let strengths = fit(&edges, vec![0.0; count]);
    let centred_strengths = centred(&strengths);

    let is_used = |&group: &usize| encounters.iter().any(|met| met.games[group] > 0.0);
    let used: Vec<_> = (0..GROUPS).filter(is_used).collect();
    let mut squares = vec![0.0; count];
    for &group in &used {
        let without_group = |(whole, encounter): (&EncounterTotals, &Encounter)| {
            let games = (whole.games - f64::from(encounter.games[group])).max(0.0);
            let wins = (whole.wins - f64::from(encounter.wins[group])).clamp(0.0, games);
            EncounterTotals {
                games,
                wins,
                ..*whole
            }
        };
        let rest: Vec<_> = edges.iter().zip(encounters).map(without_group).collect();
        let refitted = centred(&fit(&rest, strengths.clone()));
        for (entrant, sum) in squares.iter_mut().enumerate() {
            *sum += (refitted[entrant] - centred_strengths[entrant]).powi(2);
        }
    }

    let freedom = used.len() as f64 - 1.0;
    let t = (freedom > 0.0).then(|| critical_t(ALPHA, freedom));
    let information = Derivatives::at(&edges, &strengths).diagonal;
    let rating = |entrant: usize| {
        let jackknife = squares[entrant] * freedom / (freedom + 1.0);
        // An entrant that wins every game does so in every group, so the jackknife alone would give
        // it an error of 0.
        let least = (1.0 - 1.0 / count as f64).powi(2) / information[entrant];
        let error = POINTS_PER_STRENGTH * jackknife.max(least).sqrt();
        let elo = CENTRE + POINTS_PER_STRENGTH * centred_strengths[entrant];
        let interval = t.map(|t| Interval::around(elo, t * error));
        Rating { elo, interval }
    };
    (0..count).map(rating).collect()
}

fn centred(strengths: &[f64]) -> Vec<f64> {
    let mean = strengths.iter().sum::<f64>() / strengths.len() as f64;
    strengths.iter().map(|strength| strength - mean).collect()
}

/// The most likely strengths, by Newton's method from a first guess.
fn fit(edges: &[EncounterTotals], mut strengths: Vec<f64>) -> Vec<f64> {
    for _ in 0..MOST_NEWTON_STEPS {
        let step = Derivatives::at(edges, &strengths).newton_step(edges);
        let gaps = edges.iter().map(|edge| step[edge.a] - step[edge.b]);
        let longest = gaps
            .chain(step.iter().copied())
            .map(f64::abs)
            .fold(0.0, f64::max);
        if longest < LAST_STEP {
            add_scaled(&mut strengths, 1.0, &step);
            break;
        }
        // Over a change of d the curvature grows e^d-fold at most, so this much cannot overshoot.
        let share = longest.ln_1p() / longest;
        add_scaled(&mut strengths, share, &step);
    }
    strengths
}

/// The gradient of the log-likelihood, and its curvature.
struct Derivatives {
    gradient: Vec<f64>,
    diagonal: Vec<f64>,
    /// By edge.
    couplings: Vec<f64>,
}

impl Derivatives {
    fn at(edges: &[EncounterTotals], strengths: &[f64]) -> Self {
        let chance = |lead: f64| 1.0 / (1.0 + (-lead).exp());
        let imaginary = strengths.iter().map(|&strength| chance(strength));
        let (mut gradient, mut diagonal): (Vec<_>, Vec<_>) =
            imaginary.map(|p| (0.5 - p, p * (1.0 - p) + 1e-12)).unzip();
        let couple = |edge: &EncounterTotals| {
            let p = chance(strengths[edge.a] - strengths[edge.b]);
            let (surprise, coupling) = (edge.wins - edge.games * p, edge.games * p * (1.0 - p));
            gradient[edge.a] += surprise;
            gradient[edge.b] -= surprise;
            diagonal[edge.a] += coupling;
            diagonal[edge.b] += coupling;
            coupling
        };
        let couplings = edges.iter().map(couple).collect();
        Self {
            gradient,
            diagonal,
            couplings,
        }
    }

    /// Solves curvature times step = gradient, by conjugate gradients: with ten thousand entrants
    /// the matrix is too large to store. The next Newton step corrects any error that this one
    /// leaves.
    fn newton_step(&self, edges: &[EncounterTotals]) -> Vec<f64> {
        let scaled = |vector: &[f64]| -> Vec<f64> {
            vector
                .iter()
                .zip(&self.diagonal)
                .map(|(x, d)| x / d)
                .collect()
        };
        let mut step = vec![0.0; self.gradient.len()];
        let mut residual = self.gradient.clone();
        let mut direction = scaled(&residual);
        let mut size = dot(&residual, &direction);
        let small_enough = (size * 1e-6).max(1e-24);
        for _ in 0..2 * step.len() + 10 {
            if size <= small_enough {
                break;
            }
            let curved = self.curvature_times(edges, &direction);
            let length = size / dot(&direction, &curved);
            add_scaled(&mut step, length, &direction);
            add_scaled(&mut residual, -length, &curved);
            let mut next = scaled(&residual);
            let next_size = dot(&residual, &next);
            add_scaled(&mut next, next_size / size, &direction);
            (direction, size) = (next, next_size);
        }
        step
    }

    /// The curvature times `vector`.
    fn curvature_times(&self, edges: &[EncounterTotals], vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<_> = vector
            .iter()
            .zip(&self.diagonal)
            .map(|(x, d)| x * d)
            .collect();
        for (edge, coupling) in edges.iter().zip(&self.couplings) {
            product[edge.a] -= coupling * vector[edge.b];
            product[edge.b] -= coupling * vector[edge.a];
        }
        product
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut()
        .zip(vector)
        .for_each(|(x, y)| *x += factor * y);
}
