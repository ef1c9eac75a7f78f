//! Endgames of the 4x4 board, solved.
//!
//! Late in a game the largest tiles sit still in a corner, and all that matters is whether the
//! cells left over can make one more. Those tiles are then just *walls*, whatever their values, so
//! one table serves every game that has them in that [`Formation`].

mod definition;
mod endgame;
mod fit;
mod numbering;
mod problem;
mod row_fillings;
mod stored_chances;
mod symmetry;
#[cfg(test)]
mod tests;

pub use definition::Formation;
pub use endgame::Endgame;
