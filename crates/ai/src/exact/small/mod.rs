//! Boards of up to 9 cells, solved whole.
//!
//! [`reach`] goes up through the sums of the tiles, and lists every position that a game can reach.
//! [`values`] then comes back down, and finds what each is worth for one [`goal`].

mod answers;
mod board;
mod error;
mod goal;
mod model;
mod positions;
mod reach;
mod solution;
mod space;
#[cfg(test)]
mod tests;
mod values;

pub use answers::{Answers, best_mean_at_hand};
pub use error::SolveError;
pub use model::is_solvable;
pub use solution::Solution;
