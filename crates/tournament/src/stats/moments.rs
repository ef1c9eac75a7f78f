//! The mean of a sample, and how far to trust it.

use super::{ALPHA, Estimate, Interval, critical_t};

/// The size, mean, variance and skewness of a sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub(super) count: f64,
    pub(super) mean: f64,
    /// The sums of the second and third powers of the distances from the mean.
    pub(super) squares: f64,
    cubes: f64,
    /// Added to `squares` in intervals and tests, for a result that the sample may lack.
    pub(super) unseen: f64,
}

impl Moments {
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let (count, sum) = values
            .clone()
            .fold((0.0, 0.0), |(count, sum), x| (count + 1.0, sum + x));
        let mean = sum / f64::max(count, 1.0);
        let (squares, cubes) = values.fold((0.0, 0.0), |(squares, cubes), x| {
            let off = x - mean;
            (squares + off * off, cubes + off * off * off)
        });
        Self {
            count,
            mean,
            squares,
            cubes,
            unseen: 0.0,
        }
    }

    /// From the sum and the sum of squares of the distances from `origin`. The skewness is taken as
    /// 0.
    pub(crate) fn of_sums(count: f64, origin: f64, sum: f64, squares: f64) -> Self {
        let shift = sum / count.max(1.0);
        Self {
            count,
            mean: origin + shift,
            squares: (squares - sum * shift).max(0.0),
            cubes: 0.0,
            unseen: 0.0,
        }
    }

    /// These values with the mean of `all`, which they sum up, and its allowance for a result not seen.
    pub(crate) fn standing_for(self, all: &Self) -> Self {
        Self {
            mean: all.mean,
            unseen: all.unseen,
            ..self
        }
    }

    /// Welford's update, which loses no precision however many values come.
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        let step = (value - self.mean) / self.count;
        let square = step * step * self.count * (self.count - 1.0);
        self.mean += step;
        self.cubes += step * (square * (self.count - 2.0) - 3.0 * self.squares);
        self.squares += square;
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0.0).then_some(self.mean)
    }

    /// The sample standard deviation. `None` with fewer than two values.
    pub(crate) fn deviation(&self) -> Option<f64> {
        (self.count > 1.0).then(|| (self.squares / (self.count - 1.0)).sqrt())
    }

    /// The standard deviation that intervals and tests assume.
    fn assumed_deviation(&self) -> Option<f64> {
        (self.count > 1.0).then(|| ((self.squares + self.unseen) / (self.count - 1.0)).sqrt())
    }

    /// The mean with its standard error. `None` with fewer than two values.
    pub fn estimate(&self) -> Option<Estimate> {
        Some(Estimate {
            value: self.mean,
            error: self.assumed_deviation()? / self.count.sqrt(),
            freedom: self.count - 1.0,
        })
    }

    /// Student's interval, corrected for skew by Hall's transformation, so that it reaches further
    /// into the longer tail.
    pub(crate) fn skewed_interval(&self) -> Option<Interval> {
        let (n, deviation, estimate) = (self.count, self.assumed_deviation()?, self.estimate()?);
        let skewness = n * self.cubes / ((n - 1.0) * (n - 2.0) * deviation.powi(3));
        let skew_term = skewness / (6.0 * n.sqrt());
        if !skew_term.is_finite() || skew_term.abs() < 1e-9 {
            return Some(estimate.interval());
        }
        let inverse =
            |t: f64| ((1.0 + 6.0 * skew_term * (t - skew_term)).cbrt() - 1.0) / (2.0 * skew_term);
        let t = critical_t(ALPHA, estimate.freedom);
        Some(Interval {
            low: self.mean - inverse(t) * estimate.error,
            high: self.mean - inverse(-t) * estimate.error,
        })
    }
}

impl Estimate {
    /// Welch's difference of the means of two independent samples, each of two values or more.
    pub(crate) fn unpaired(a: &Moments, b: &Moments) -> Option<Self> {
        let (a, b) = (a.estimate()?, b.estimate()?);
        let (a_variance, b_variance) = (a.error.powi(2), b.error.powi(2));
        let variance = a_variance + b_variance;
        let denominator = a_variance.powi(2) / a.freedom + b_variance.powi(2) / b.freedom;
        Some(Self {
            value: a.value - b.value,
            error: variance.sqrt(),
            freedom: if denominator > 0.0 {
                variance.powi(2) / denominator
            } else {
                a.freedom.min(b.freedom)
            },
        })
    }
}
