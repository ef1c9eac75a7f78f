//! The folder that tables are kept in.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use arena2048_game::options::{Options, Value};
use etcetera::BaseStrategy;

use super::build::Build;
use super::store::{Part, Store};
use super::{Identity, Layer, Problem, Progress, Table, TableError};

pub(super) const CACHE_VARIABLE: &str = "ARENA2048_CACHE";

/// The tables that this process has open, by folder, so that each is mapped and checked once.
static OPEN: Mutex<BTreeMap<PathBuf, Weak<Table>>> = Mutex::new(BTreeMap::new());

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

    /// For a kind that plays from the cache.
    pub fn reject_sandbox(options: &mut Options) {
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

    /// Refuses at once several problems that would not all fit, however well the first would.
    pub fn check_room(&self, problems: &[impl Problem]) -> Result<(), TableError> {
        let (mut disk, mut memory, mut unfinished) = (0, 0, None);
        for problem in problems {
            let (store, layers) = (self.store(&problem.identity()), problem.layers());
            let is_missing = |layer: &&Layer| !store.path(Part::Kept, layer.sum).exists();
            let missing = layers.iter().filter(is_missing);
            let bytes: u64 = missing.map(|layer| layer.kept_bytes).sum();
            if bytes > 0 {
                disk += bytes;
                memory = memory.max(problem.memory());
                unfinished = Some(store);
            }
        }
        unfinished.map_or(Ok(()), |store| store.check_room(disk, memory))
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
