//! The evaluations that come with the arena.

mod built_in;
mod corner;
mod line;
mod line_sum;
mod ntuple;
mod shape;
mod weights;

pub use built_in::BuiltIn;
pub(super) use built_in::run_built_in;
pub use corner::Corner;
pub(crate) use line_sum::{LineSum, LineTable, SumOfLines};
pub(super) use shape::LineMemory;
pub use shape::Shape;
pub use weights::ShapeWeights;
