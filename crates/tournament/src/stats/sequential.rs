//! An interval for a mean that holds however often it is looked at: Lai's confidence sequence.
//!
//! Student's test is turned into a bet against the mean being `m`, with the stake spread over all
//! sizes of effect. If the mean is `m`, the chance that the bet *ever* gains 20-fold is 5% at most.
//! The interval is every `m` against which it has not.

use super::{ALPHA, Interval, Moments};

/// The precision of the normal prior on the effect size, in standard deviations. With this value
/// the interval is closest to Student's at about 80 values, and widens slowly relative to it after
/// that.
const PRECISION: f64 = 10.0;

/// A sample whose size was not fixed beforehand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sequential {
    count: f64,
    mean: f64,
    /// The mean square distance from the mean.
    variance: f64,
}

impl Sequential {
    pub fn of(values: &Moments) -> Self {
        Self {
            count: values.count,
            mean: values.mean,
            variance: (values.squares + values.unseen) / values.count,
        }
    }

    /// Of the differences between `a` and `b`, deal by deal.
    ///
    /// Two versions of a bot may play most deals identically, and then a run of zero differences
    /// says little about the other deals. So the variance is raised as if they had also played one
    /// deal independently.
    pub fn of_differences(differences: &Moments, a: &Moments, b: &Moments) -> Self {
        let unseen = Self::of(a).variance + Self::of(b).variance;
        let mut sample = Self::of(differences);
        sample.variance += unseen / sample.count;
        sample
    }

    /// `None` until there are enough values to rule out anything.
    pub fn interval(&self) -> Option<Interval> {
        let (n, weight) = (self.count, self.count + PRECISION);
        let shortfall = -((ALPHA * ALPHA * PRECISION / weight).ln() / n).exp_m1();
        let room = n - shortfall * weight;
        let half_width = (self.variance * shortfall * weight / room).sqrt();
        (room > 0.0).then(|| Interval::around(self.mean, half_width))
    }

    /// The p-value of the test that the mean is 0: one over the gain of the bet against that.
    pub fn p_value(&self) -> Option<f64> {
        let (n, weight, signal) = (self.count, self.count + PRECISION, self.mean.powi(2));
        let explained = if signal > 0.0 {
            signal / (signal + self.variance)
        } else {
            0.0
        };
        let log_gain = ((PRECISION / weight).ln() - n * (-explained * n / weight).ln_1p()) / 2.0;
        (n > 1.0).then(|| (-log_gain).exp().min(1.0))
    }
}
