//! The working parts that the next layer needs, and saving them so that a build can resume.

use std::fs;

use super::store::{LayerPart, TableStore};
use super::{Layer, LayerBytes, TableError};

/// The working parts of the last two layers, the older first.
#[derive(Default)]
pub(super) struct Checkpoint(pub Vec<(u64, LayerBytes)>);

impl Checkpoint {
    /// The latest checkpoint within `layers`, after the number of those layers that it covers.
    pub fn load(store: &TableStore, layers: &[Layer]) -> (usize, Self) {
        let load = |layer: &Layer| Some((layer.sum, store.load(LayerPart::Working, layer.sum)?));
        let after = |done: usize| {
            let last_two = layers[done.saturating_sub(2)..done].iter();
            Some((done, Self(last_two.map(load).collect::<Option<_>>()?)))
        };
        (1..=layers.len()).rev().find_map(after).unwrap_or_default()
    }

    pub fn push(&mut self, sum: u64, part: LayerBytes) {
        if self.0.len() == 2 {
            self.0.remove(0);
        }
        self.0.push((sum, part));
    }

    /// The old checkpoint is deleted only once the new one is completely written.
    pub fn save(&self, store: &TableStore, layers: &[Layer]) -> Result<(), TableError> {
        for (sum, part) in &self.0 {
            store.save(LayerPart::Working, *sum, part)?;
        }
        for layer in layers {
            if self.0.iter().all(|(sum, _)| *sum != layer.sum) {
                let _ = fs::remove_file(store.path(LayerPart::Working, layer.sum));
            }
        }
        Ok(())
    }
}
