//! Student's t: from an estimate and its standard error to an interval and a test.

use std::cell::Cell;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::{ALPHA, Interval};

/// The chance of finding a real difference that [`games_to_detect`] plans for.
const POWER: f64 = 0.8;

/// A figure, its standard error, and the degrees of freedom behind that.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
    pub freedom: f64,
}

impl Estimate {
    pub fn interval(&self) -> Interval {
        Interval::around(self.value, self.error * critical_t(ALPHA, self.freedom))
    }

    /// With an independent `error` added.
    pub(crate) fn widened(self, error: f64) -> Self {
        let error = self.error.hypot(error);
        Self { error, ..self }
    }

    /// The two-sided p-value of the test that the true value is 0.
    pub(crate) fn p_value(&self) -> f64 {
        match StudentsT::new(0.0, 1.0, self.freedom) {
            _ if self.value == 0.0 => 1.0,
            Ok(students) if self.error > 0.0 => 2.0 * students.sf(self.value.abs() / self.error),
            // With no spread t is undefined. All that is known is that every value had the same
            // sign.
            _ => 0.5_f64.powf(self.freedom),
        }
    }
}

/// The t that chance exceeds, in either direction, with probability `alpha`.
pub(crate) fn critical_t(alpha: f64, freedom: f64) -> f64 {
    thread_local! {
        /// The search is slow, and the pairs of one table mostly ask for the same value.
        static LAST: Cell<Option<([f64; 2], f64)>> = const { Cell::new(None) };
    }
    let t = match LAST.get() {
        Some((asked, t)) if asked == [alpha, freedom] => t,
        _ => find_critical_t(alpha, freedom),
    };
    LAST.set(Some(([alpha, freedom], t)));
    t
}

fn find_critical_t(alpha: f64, freedom: f64) -> f64 {
    let level = 1.0 - alpha / 2.0;
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(students) if freedom <= 1000.0 => students.inverse_cdf(level),
        // statrs loses accuracy on large samples, where this series is good to eight digits.
        _ => {
            let z = Normal::standard().inverse_cdf(level);
            let first = (z.powi(3) + z) / 4.0;
            let second = (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0;
            z + first / freedom + second / (freedom * freedom)
        }
    }
}

/// The games that each Player needs for a t test at level `alpha` to be likely to find a true
/// difference of `gap`. `spread` is the standard deviation of the difference in one game, and
/// `unseen` the size of one more difference that the test allows for. `None` if there is no gap.
pub(crate) fn games_to_detect(gap: f64, spread: f64, unseen: f64, alpha: f64) -> Option<f64> {
    let [z_alpha, z_power] = [1.0 - alpha / 2.0, POWER].map(|p| Normal::standard().inverse_cdf(p));
    let scale = (z_alpha + z_power) / gap.abs();
    // The root of: games = scale² (spread² + unseen² / games).
    let half = (scale * spread).powi(2) / 2.0;
    let games = half + half.hypot(scale * unseen);
    // Guenther's term makes up for the spread being unknown.
    games
        .is_finite()
        .then(|| (games + z_alpha * z_alpha / 2.0).ceil())
}
