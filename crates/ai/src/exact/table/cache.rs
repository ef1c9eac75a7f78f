//! The folder that tables are kept in.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use arena2048_game::options::{Options, Value};
use etcetera::BaseStrategy;

use super::builder::TableBuilder;
use super::error::CACHE_VARIABLE;
use super::store::{LayerPart, TableStore};
use super::{Layer, LayeredProblem, OnProgress, SolvedTable, TableError, TableIdentity};

/// The tables that this process has open, by folder, so that each is mapped and checked once.
static OPEN: Mutex<BTreeMap<PathBuf, Weak<SolvedTable>>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    pub(super) checkpoint_every: Duration,
}

impl Cache {
    /// The folder that `ARENA2048_CACHE` names, or else ours in the user's cache.
    pub fn of_user() -> Result<Self, TableError> {
        if let Some(folder) = env::var_os(CACHE_VARIABLE).filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(folder));
        }
        let folders = etcetera::choose_base_strategy().map_err(|_| TableError::NoHome)?;
        Ok(Self::at(folders.cache_dir().join("arena2048")))
    }

    /// Refuses `sandbox = true`, for a kind that plays from the cache.
    pub(crate) fn reject_sandbox(options: &mut Options) {
        let sandbox = options.given("sandbox").map(|setting| &setting.value);
        if matches!(sandbox, Some(Value::Flag(true))) {
            let reason = "it would hide the cache that this kind plays from";
            options.reject("sandbox", reason);
        }
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            checkpoint_every: Duration::from_secs(20),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The problem's table. Whatever of it is missing or damaged is solved first.
    pub(crate) fn solve(
        &self,
        problem: &dyn LayeredProblem,
        progress: OnProgress,
    ) -> Result<Arc<SolvedTable>, TableError> {
        let store = self.store(&problem.identity());
        if let Some(table) = already_open(&store) {
            return Ok(table);
        }
        let table =
            TableBuilder::load(&store, problem).finish(problem, self.checkpoint_every, progress)?;
        Ok(remember_open(&store, table))
    }

    /// Checks that there is disk and memory for all the problems together, before any is built.
    pub(crate) fn check_resources(
        &self,
        problems: &[impl LayeredProblem],
    ) -> Result<(), TableError> {
        let (mut disk, mut memory, mut unfinished) = (0, 0, None);
        for problem in problems {
            let (store, layers) = (self.store(&problem.identity()), problem.layers());
            let is_missing = |layer: &&Layer| !store.path(LayerPart::Kept, layer.sum).exists();
            let missing = layers.iter().filter(is_missing);
            let bytes: u64 = missing.map(|layer| layer.kept_bytes).sum();
            if bytes > 0 {
                disk += bytes;
                memory = memory.max(problem.memory());
                unfinished = Some(store);
            }
        }
        unfinished.map_or(Ok(()), |store| store.check_resources(disk, memory))
    }

    /// The problem's table, if all of it is there. This builds nothing, and writes nothing.
    pub(crate) fn find(&self, problem: &dyn LayeredProblem) -> Option<Arc<SolvedTable>> {
        let store = self.store(&problem.identity());
        let load = || {
            Some(remember_open(
                &store,
                TableBuilder::load(&store, problem).into_table()?,
            ))
        };
        already_open(&store).or_else(load)
    }

    pub(super) fn store(&self, identity: &TableIdentity) -> TableStore {
        TableStore::new(&self.folder, identity)
    }
}

fn already_open(store: &TableStore) -> Option<Arc<SolvedTable>> {
    let open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    open.get(store.folder())?.upgrade()
}

fn remember_open(store: &TableStore, table: SolvedTable) -> Arc<SolvedTable> {
    let table = Arc::new(table);
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    open.insert(store.folder().to_owned(), Arc::downgrade(&table));
    table
}
