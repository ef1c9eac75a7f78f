//! Intervals and tests. docs/reference/statistics.md gives each method and its source.

mod deal_groups;
mod distinct;
mod estimate;
mod holm;
mod interval;
mod many_means;
mod moments;
mod rate;
mod rating;
mod ratio;
mod seeds;
mod sequential;
mod stages;
#[cfg(test)]
mod tests;

pub use deal_groups::ByGroup;
pub(crate) use deal_groups::{GROUPS, clustered, group_of, scramble};
pub(crate) use distinct::ENOUGH_DISTINCT;
pub use estimate::Estimate;
pub(crate) use estimate::{critical_t, games_to_detect};
pub(crate) use holm::holm;
pub(crate) use interval::ALPHA;
pub use interval::Interval;
pub(crate) use many_means::ManyMeans;
pub use moments::Moments;
pub use rate::wilson_interval;
pub use rating::Rating;
pub(crate) use rating::{Encounter, ratings};
pub use ratio::ratio_of_sums;
pub use seeds::SeedSpread;
pub(crate) use sequential::Sequential;
pub(crate) use stages::two_largest;
pub use stages::{Endings, Stage, StageRisk};
