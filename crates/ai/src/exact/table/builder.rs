//! Loading the layers that are there, and solving the rest.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::store::{LayerPart, TableStore};
use super::{
    EarlierLayers, Layer, LayerBytes, LayerWorkers, LayeredProblem, OnProgress, SolvedTable,
    TableError,
};

/// A table that may lack layers.
pub(super) struct TableBuilder<'a> {
    store: &'a TableStore,
    layers: Vec<Layer>,
    kept: Vec<Option<LayerBytes>>,
}

impl<'a> TableBuilder<'a> {
    pub fn load(store: &'a TableStore, problem: &dyn LayeredProblem) -> Self {
        let layers = problem.layers();
        let mut builder = Self {
            store,
            kept: layers.iter().map(|_| None).collect(),
            layers,
        };
        builder.load_missing(problem);
        builder
    }

    fn load_missing(&mut self, problem: &dyn LayeredProblem) {
        for (layer, kept) in self.layers.iter().zip(&mut self.kept) {
            if kept.is_none() {
                let loaded = self.store.load(LayerPart::Kept, layer.sum);
                *kept = loaded.filter(|bytes| problem.is_valid_layer(layer, bytes));
                // The checks have read all of it, which would count against `memory_mb`.
                kept.iter().for_each(LayerBytes::release_pages);
            }
        }
    }

    /// `None` if a layer is missing.
    pub fn into_table(self) -> Option<SolvedTable> {
        let with_sum = |(layer, kept): (&Layer, Option<LayerBytes>)| Some((layer.sum, kept?));
        let layers = self.layers.iter().zip(self.kept).map(with_sum);
        let mut layers: Vec<_> = layers.collect::<Option<_>>()?;
        layers.sort_by_key(|(sum, _)| Reverse(*sum));
        Some(SolvedTable { layers })
    }

    pub fn finish(
        mut self,
        problem: &dyn LayeredProblem,
        checkpoint_every: Duration,
        progress: OnProgress,
    ) -> Result<SolvedTable, TableError> {
        if self.first_missing().is_some() {
            let waiting = || progress(self.share_on_disk()).map_err(TableError::Stopped);
            let _lock = self.store.lock(waiting)?;
            self.load_missing(problem);
            self.solve_missing(problem, checkpoint_every, progress)?;
        }
        Ok(self.into_table().expect("every layer is solved"))
    }

    fn solve_missing(
        &mut self,
        problem: &dyn LayeredProblem,
        checkpoint_every: Duration,
        progress: OnProgress,
    ) -> Result<(), TableError> {
        let Some(first_missing) = self.first_missing() else {
            return Ok(());
        };
        self.store
            .check_resources(self.disk_needed(), problem.memory())?;
        let has_working = self.largest_working() > 0;
        let (start, mut working) = if has_working {
            Checkpoint::load(self.store, &self.layers[..first_missing])
        } else {
            (first_missing, Checkpoint::default())
        };

        let mut share = self.share_of(&self.layers[..start]);
        let mut last_checkpoint = Instant::now();
        for index in start..self.layers.len() {
            let layer = self.layers[index];
            let part = share..share + self.share_of([&layer]);
            share = part.end;
            // A layer that is already on disk is solved again only for its working part.
            let is_on_disk = self.kept[index].is_some();
            if is_on_disk && !(has_working && self.first_missing().is_some()) {
                continue;
            }
            let earlier = EarlierLayers {
                layers: &self.layers[..index],
                kept: &self.kept,
                working: &working.0,
            };
            let workers = LayerWorkers::new(progress, part);
            workers.report(0.0)?;
            let solved = problem.solve(layer.sum, &earlier, &workers)?;
            if !is_on_disk {
                self.kept[index] =
                    Some(self.store.save(LayerPart::Kept, layer.sum, &solved.kept)?);
            }
            if let Some(part) = solved.working {
                working.push(layer.sum, part);
                if last_checkpoint.elapsed() >= checkpoint_every {
                    working.save(self.store, &self.layers)?;
                    last_checkpoint = Instant::now();
                }
            }
        }
        Checkpoint::default().save(self.store, &self.layers)
    }

    fn first_missing(&self) -> Option<usize> {
        self.kept.iter().position(Option::is_none)
    }

    fn largest_working(&self) -> u64 {
        let sizes = self.layers.iter().map(|layer| layer.working_bytes);
        sizes.max().unwrap_or(0)
    }

    /// The missing layers, and two checkpoints for the moment when one replaces the other.
    fn disk_needed(&self) -> u64 {
        let layers = self.layers.iter().zip(&self.kept);
        let missing = layers.filter(|(_, kept)| kept.is_none());
        missing.map(|(layer, _)| layer.kept_bytes).sum::<u64>() + 4 * self.largest_working()
    }

    /// How far another builder has come.
    fn share_on_disk(&self) -> f64 {
        let is_on_disk = |layer: &&Layer| self.store.path(LayerPart::Kept, layer.sum).exists();
        self.share_of(self.layers.iter().take_while(is_on_disk))
    }

    fn share_of<'l>(&self, layers: impl IntoIterator<Item = &'l Layer>) -> f64 {
        let all: f64 = self.layers.iter().map(|layer| layer.work).sum();
        layers.into_iter().map(|layer| layer.work).sum::<f64>() / all.max(f64::MIN_POSITIVE)
    }
}
