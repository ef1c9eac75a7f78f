//! The working parts that the next layer needs, and saving them so that a build can resume.

use std::fs;

use super::store::{Part, Store};
use super::{Blob, Layer, TableError};

/// The working parts of the last two layers, the older first.
#[derive(Default)]
pub(super) struct Working(pub Vec<(u64, Blob)>);

impl Working {
    /// The latest checkpoint within `layers`, and how many of them it comes after.
    pub fn load(store: &Store, layers: &[Layer]) -> (usize, Self) {
        let load = |layer: &Layer| Some((layer.sum, store.load(Part::Working, layer.sum)?));
        let after = |done: usize| {
            let last_two = layers[done.saturating_sub(2)..done].iter();
            Some((done, Self(last_two.map(load).collect::<Option<_>>()?)))
        };
        (1..=layers.len()).rev().find_map(after).unwrap_or_default()
    }

    pub fn push(&mut self, sum: u64, part: Blob) {
        if self.0.len() == 2 {
            self.0.remove(0);
        }
        self.0.push((sum, part));
    }

    /// The old checkpoint goes only once the new one is whole.
    pub fn save(&self, store: &Store, layers: &[Layer]) -> Result<(), TableError> {
        for (sum, part) in &self.0 {
            store.save(Part::Working, *sum, part)?;
        }
        for layer in layers {
            if self.0.iter().all(|(sum, _)| *sum != layer.sum) {
                let _ = fs::remove_file(store.path(Part::Working, layer.sum));
            }
        }
        Ok(())
    }
}
