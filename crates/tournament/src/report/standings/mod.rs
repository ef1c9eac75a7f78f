//! The statistics of a report: each pairing's figures, its rank, and the tests between pairs.

mod computers;
mod leaderboard;
mod pair;
mod rank;
mod report;
mod sample;
mod score_difference;
mod standing;
#[cfg(test)]
mod tests;
mod totals;

pub use computers::ComputerStanding;
pub use leaderboard::Leaderboard;
pub(super) use pair::Pair;
pub(super) use rank::Rank;
pub use report::Report;
pub use standing::Standing;
