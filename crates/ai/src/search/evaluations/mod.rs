//! The evaluations that come with the arena.

mod built_in;
mod corner;
mod line_score;
mod line_sum;
mod ntuple;
mod shape;
mod weights;

pub use built_in::BuiltIn;
pub(super) use built_in::run_built_in;
pub use corner::Corner;
pub(super) use line_score::LineMemory;
pub use line_score::LineScore;
pub(crate) use line_sum::{LineSum, LineTable, SumOfLines};
pub use shape::Shape;
pub use weights::ShapeWeights;
