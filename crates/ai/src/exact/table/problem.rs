//! What a problem must provide to be solved into a table.

use super::{LayerBytes, LayerWorkers, TableError};

/// Something that is solved a layer at a time.
pub(crate) trait LayeredProblem {
    /// Tables of one identity must have the same bytes.
    fn identity(&self) -> TableIdentity;

    /// The layers in the order of solving: from the highest sum down, or up for a forward pass.
    /// This is called whenever the table is opened, so it should be quick.
    fn layers(&self) -> Vec<Layer>;

    /// The most memory that a build holds at once, working parts included, in bytes.
    fn memory(&self) -> u64;

    /// Whether a stored layer with a correct checksum also has the layout that this problem gives
    /// it. If not, it is solved again.
    fn is_valid_layer(&self, _layer: &Layer, _kept: &LayerBytes) -> bool {
        true
    }

    fn solve(
        &self,
        sum: u64,
        earlier: &EarlierLayers,
        workers: &LayerWorkers,
    ) -> Result<SolvedLayer, TableError>;
}

#[derive(Clone, Debug)]
pub(crate) struct TableIdentity {
    /// Starts the name of the table's folder, for people to read: letters, digits and dashes.
    pub name: String,
    /// Raise it with any change to what the layers hold.
    pub version: u32,
    /// All else that the contents depend on.
    pub settings: String,
}

/// A layer, and estimates for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub sum: u64,
    /// In any unit, for the progress bar.
    pub work: f64,
    pub kept_bytes: u64,
    /// 0 in every layer, if the problem has no working parts.
    pub working_bytes: u64,
}

pub(crate) struct SolvedLayer {
    /// What the table holds of the layer.
    pub kept: Vec<u8>,
    /// What only the next two layers need.
    pub working: Option<LayerBytes>,
}

/// The layers that are solved so far.
pub(crate) struct EarlierLayers<'a> {
    pub(super) layers: &'a [Layer],
    pub(super) kept: &'a [Option<LayerBytes>],
    pub(super) working: &'a [(u64, LayerBytes)],
}

impl<'a> EarlierLayers<'a> {
    /// The kept part of the layer with this sum.
    pub fn kept(&self, sum: u64) -> Option<&'a LayerBytes> {
        let index = self.layers.iter().rposition(|layer| layer.sum == sum);
        self.kept[index?].as_ref()
    }

    /// The working part of the layer with this sum, if it is one of the last two solved.
    pub fn working(&self, sum: u64) -> Option<&'a LayerBytes> {
        let found = self.working.iter().find(|(other, _)| *other == sum);
        found.map(|(_, bytes)| bytes)
    }
}
