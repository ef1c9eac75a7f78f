//! Building, storing and loading tables, whatever problem they solve.
//!
//! Every tile that is placed adds 2 or 4 to the sum of the tiles, and a slide leaves it alone. So
//! the positions of one sum, a layer, lead only to the two layers above, and a [`LayeredProblem`] is solved
//! a layer at a time from the highest sum down.

mod builder;
mod cache;
mod cached_table;
mod checkpoint;
mod error;
mod layer_bytes;
mod problem;
mod solved_table;
mod store;
#[cfg(test)]
mod tests;
mod workers;

pub use cache::Cache;
pub use cached_table::CachedTable;
pub use error::TableError;
pub(crate) use layer_bytes::LayerBytes;
pub(crate) use problem::{EarlierLayers, Layer, LayeredProblem, SolvedLayer, TableIdentity};
pub(crate) use solved_table::SolvedTable;
pub(crate) use workers::LayerWorkers;
pub use workers::OnProgress;
