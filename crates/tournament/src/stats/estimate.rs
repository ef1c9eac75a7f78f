//! Student's t: from an estimate and its standard error to an interval and a test.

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
/// difference of `gap`. `spread` is the standard deviation of the difference in one game. `None` if
/// there is no gap.
pub(crate) fn games_to_detect(gap: f64, spread: f64, alpha: f64) -> Option<f64> {
    let [z_alpha, z_power] = [1.0 - alpha / 2.0, POWER].map(|p| Normal::standard().inverse_cdf(p));
    let games = ((z_alpha + z_power) * spread / gap).powi(2);
    // Guenther's term makes up for the spread being unknown.
    games
        .is_finite()
        .then(|| (games + z_alpha * z_alpha / 2.0).ceil())
}
