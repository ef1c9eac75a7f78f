//! The mean of a sample, and how far to trust it.

use super::{ALPHA, Estimate, Interval, critical_t};

/// The size, centre, spread and lean of a sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub(super) count: f64,
    pub(super) mean: f64,
    /// The sums of the second and third powers of the distances from the mean.
    pub(super) squares: f64,
    cubes: f64,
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
        }
    }

    /// From the sum and the sum of squares of the distances from `origin`, with no lean.
    pub fn of_sums(count: f64, origin: f64, sum: f64, squares: f64) -> Self {
        let shift = sum / count.max(1.0);
        Self {
            count,
            mean: origin + shift,
            squares: (squares - sum * shift).max(0.0),
            cubes: 0.0,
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

    /// The sample standard deviation, which takes two values.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1.0).then(|| (self.squares / (self.count - 1.0)).sqrt())
    }

    /// The mean with its standard error, which takes two values.
    pub fn estimate(&self) -> Option<Estimate> {
        Some(Estimate {
            value: self.mean,
            error: self.deviation()? / self.count.sqrt(),
            freedom: self.count - 1.0,
        })
    }

    /// Student's interval, bent by Hall's transformation to reach further into the longer tail.
    pub fn skewed_interval(&self) -> Option<Interval> {
        let (n, deviation, estimate) = (self.count, self.deviation()?, self.estimate()?);
        let skewness = n * self.cubes / ((n - 1.0) * (n - 2.0) * deviation.powi(3));
        let bend = skewness / (6.0 * n.sqrt());
        if !bend.is_finite() || bend.abs() < 1e-9 {
            return Some(estimate.interval());
        }
        let unbent = |t: f64| ((1.0 + 6.0 * bend * (t - bend)).cbrt() - 1.0) / (2.0 * bend);
        let t = critical_t(ALPHA, estimate.freedom);
        Some(Interval {
            low: self.mean - unbent(t) * estimate.error,
            high: self.mean - unbent(-t) * estimate.error,
        })
    }
}
