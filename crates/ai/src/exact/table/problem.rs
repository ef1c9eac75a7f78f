//! What a table is a table of.

use super::{Blob, TableError, Workers};

/// Something that is solved a layer at a time.
pub trait Problem {
    /// Tables of one identity must have the same bytes.
    fn identity(&self) -> Identity;

    /// In the order of solving: from the highest sum down, or up for a pass that goes forward. It is
    /// asked whenever the table is opened, so it should be quick.
    fn layers(&self) -> Vec<Layer>;

    /// The most memory that a build holds at once, working parts included, in bytes.
    fn memory(&self) -> u64;

    /// Whether a kept part whose checksum holds has the shape that this problem gives it. One that
    /// has not is solved again.
    fn fits(&self, _layer: &Layer, _kept: &Blob) -> bool {
        true
    }

    fn solve(&self, sum: u64, above: &Above, workers: &Workers) -> Result<Solved, TableError>;
}

#[derive(Clone, Debug)]
pub struct Identity {
    /// Starts the name of the table's folder, for people to read: letters, digits and dashes.
    pub name: String,
    /// Raise it with any change to what the layers hold.
    pub version: u32,
    /// All else that the contents depend on.
    pub settings: String,
}

/// A layer, and estimates for it.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub sum: u64,
    /// In any unit, for the progress bar.
    pub work: f64,
    pub kept_bytes: u64,
    /// 0 in every layer, if the problem has no working parts.
    pub working_bytes: u64,
}

pub struct Solved {
    /// What the table holds of the layer.
    pub kept: Vec<u8>,
    /// What only the next two layers need.
    pub working: Option<Blob>,
}

/// The layers that are solved so far.
pub struct Above<'a> {
    pub(super) layers: &'a [Layer],
    pub(super) kept: &'a [Option<Blob>],
    pub(super) working: &'a [(u64, Blob)],
}

impl<'a> Above<'a> {
    /// The kept part of any of them.
    pub fn kept(&self, sum: u64) -> Option<&'a Blob> {
        let index = self.layers.iter().rposition(|layer| layer.sum == sum);
        self.kept[index?].as_ref()
    }

    /// The working part of one of the last two.
    pub fn working(&self, sum: u64) -> Option<&'a Blob> {
        let found = self.working.iter().find(|(other, _)| *other == sum);
        found.map(|(_, blob)| blob)
    }
}
