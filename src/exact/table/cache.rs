//! The folder that tables are kept in.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use etcetera::BaseStrategy;

use super::build::Build;
use super::store::Store;
use super::{Identity, Problem, Progress, Table, TableError};

pub(super) const CACHE_VARIABLE: &str = "ARENA2048_CACHE";

/// The tables that this process has open, by folder, so that each is mapped and checked once.
static OPEN: Mutex<BTreeMap<PathBuf, Weak<Table>>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Debug)]
pub(crate) struct Cache {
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
    pub fn solve(
        &self,
        problem: &dyn Problem,
        progress: Progress,
    ) -> Result<Arc<Table>, TableError> {
        let store = self.store(&problem.identity());
        if let Some(table) = already_open(&store) {
            return Ok(table);
        }
        let table =
            Build::load(&store, problem).finish(problem, self.checkpoint_every, progress)?;
        Ok(share(&store, table))
    }

    /// The problem's table, if all of it is there. This builds nothing, and writes nothing.
    pub fn find(&self, problem: &dyn Problem) -> Option<Arc<Table>> {
        let store = self.store(&problem.identity());
        let load = || Some(share(&store, Build::load(&store, problem).into_table()?));
        already_open(&store).or_else(load)
    }

    pub fn store(&self, identity: &Identity) -> Store {
        Store::new(&self.folder, identity)
    }
}

fn already_open(store: &Store) -> Option<Arc<Table>> {
    let open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    open.get(store.folder())?.upgrade()
}

fn share(store: &Store, table: Table) -> Arc<Table> {
    let table = Arc::new(table);
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    open.insert(store.folder().to_owned(), Arc::downgrade(&table));
    table
}
