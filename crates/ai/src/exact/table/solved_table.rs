//! A table with all its layers solved.

use super::LayerBytes;

/// The kept parts of all the layers of a solved problem.
#[derive(Debug)]
pub(crate) struct SolvedTable {
    /// From the highest sum down.
    pub(super) layers: Vec<(u64, LayerBytes)>,
}

impl SolvedTable {
    /// `None` if the problem has no layer of that sum.
    pub fn layer(&self, sum: u64) -> Option<&LayerBytes> {
        let found = self.layers.binary_search_by(|(other, _)| sum.cmp(other));
        found.ok().map(|index| &self.layers[index].1)
    }

    /// The sum of each layer, from the highest down.
    pub fn sums(&self) -> impl Iterator<Item = u64> {
        self.layers.iter().map(|(sum, _)| *sum)
    }

    /// The size of the table, on disk as in memory.
    pub fn bytes(&self) -> u64 {
        self.layers
            .iter()
            .map(|(_, bytes)| bytes.len() as u64)
            .sum()
    }
}
