//! Boards of up to 9 cells, solved whole.
//!
//! [`forward_pass`] goes up through the sums of the tiles, and lists every position that a game can reach.
//! [`backward_pass`] then comes back down, and finds what each is worth for one [`goal`].

mod answers;
mod backward_pass;
mod error;
mod forward_pass;
mod goal;
mod layer_positions;
mod packed_grid;
mod reachable;
mod solution;
mod solver_rules;
#[cfg(test)]
mod tests;
mod value_calculator;

pub use answers::{Answers, best_mean_at_hand};
pub use error::SolveError;
pub use solution::Solution;
pub use solver_rules::is_solvable;
