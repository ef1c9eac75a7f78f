//! What all tables share, whatever they are about.
//!
//! Every tile that is placed adds 2 or 4 to the sum of the tiles, and a slide leaves it alone. So
//! the positions of one sum, a layer, lead only to the two layers above, and a [`Problem`] is solved
//! a layer at a time from the highest sum down.

mod blob;
mod build;
mod cache;
mod checkpoint;
mod error;
mod problem;
mod store;
#[cfg(test)]
mod tests;
mod workers;

pub use blob::Blob;
pub use cache::Cache;
pub use error::TableError;
pub use problem::{Above, Identity, Layer, Problem, Solved};
pub use workers::{Progress, Workers};

/// The kept parts of all the layers of a solved problem.
#[derive(Debug)]
pub struct Table {
    /// From the highest sum down.
    layers: Vec<(u64, Blob)>,
}

impl Table {
    /// `None` if the problem has no layer of that sum.
    pub fn layer(&self, sum: u64) -> Option<&Blob> {
        let found = self.layers.binary_search_by(|(other, _)| sum.cmp(other));
        found.ok().map(|index| &self.layers[index].1)
    }

    /// From the highest down.
    pub fn sums(&self) -> impl Iterator<Item = u64> {
        self.layers.iter().map(|(sum, _)| *sum)
    }

    /// The size of the table, on disk as in memory.
    pub fn bytes(&self) -> u64 {
        self.layers.iter().map(|(_, blob)| blob.len() as u64).sum()
    }
}
