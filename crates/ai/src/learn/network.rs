//! A trained network, and the option that names one.
#![warn(missing_docs)]

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{fmt, io};

use arena2048_game::options::{
    EntrantFile, FileUsage, Options, Preparation, PrepareError, Version,
};
use arena2048_game::random::Digest;
use arena2048_game::rules::{Grid, Size};
use arena2048_game::sys::{self, FileStamp, Mapped};

use super::error::FileProblem;
use super::features::{Features, Indexer};
use super::file::{self, Header, WeightsFile};
use super::shipped::{BUILT_IN, DUEL, TRAINING_VERSION};
use super::{NetworkError, Trainer, Tuples, value_function};

/// The version of how weights give a grid its value.
const VERSION: Version = Version {
    number: 1,
    id: 0x3318216d1f4a4d7d541309bf51544754,
};

/// A trained n-tuple network, which is an [`Evaluation`](crate::search::Evaluation). Clones share weights.
///
/// ```
/// use arena2048::learn::Network;
/// use arena2048::search::{Limit, Minimax};
///
/// let player = Minimax::new(Network::built_in(), Limit::depth(2));
/// ```
#[derive(Clone)]
pub struct Network(Arc<NetworkData>);

struct NetworkData {
    tuples: Tuples,
    indexer: Indexer,
    bytes: Mapped,
    /// Where in `bytes` the weights start.
    start: usize,
}

/// How to load weights that are not packed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loading {
    Copy,
    Map,
}

impl Network {
    /// The network that comes with the arena, for 4x4. The first call unpacks it.
    ///
    /// # Panics
    ///
    /// If the 270 MB of memory that it needs are not available.
    pub fn built_in() -> Self {
        BUILT_IN.unpack().unwrap_or_else(|error| panic!("{error}"))
    }

    /// Loads a file that `train` wrote, and checks all of it. The network has its own copy of the
    /// weights, so the file may then change. Only weights that would take over half of the free
    /// memory stay mapped, and then their file may be replaced, as `train` does, but not written
    /// over.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let path = path.as_ref();
        let loaded = Self::load(path, Loading::Copy).map_err(|problem| problem.in_file(path));
        loaded.map(|(network, _)| network)
    }

    /// Also returns the identity of the file that was loaded.
    fn load(path: &Path, loading: Loading) -> Result<(Self, Digest), FileProblem> {
        let bytes = file::map(path)?;
        let (identity, file) = (Header::identity(&bytes)?, WeightsFile::check(&bytes)?);
        let needed = 4 * value_function::weight_count(&file.header.tuples);
        let has_room = sys::available_memory().is_none_or(|free| 2 * needed <= free);
        if file.header.packing_step.is_some() || (loading == Loading::Copy && has_room) {
            return Ok((Self::in_memory(&bytes, file)?, identity));
        }
        let (tuples, start) = (file.header.tuples, file.body_start);
        Ok((Self::new(tuples, bytes, start), identity))
    }

    /// Declares and reads `weights`, and returns the work of loading them, for a
    /// prepared kind.
    ///
    /// With no file, that gives the built-in network. On a board other than 4x4, it trains a small
    /// one instead.
    pub fn from_options(
        options: &mut Options,
    ) -> impl FnOnce(&Preparation) -> Result<Self, PrepareError> + Send + use<> {
        Self::for_game(false, options)
    }

    /// Like [`from_options`](Self::from_options), but the default has learnt against an adversary
    /// if `has_adversary`.
    pub(crate) fn for_game(
        has_adversary: bool,
        options: &mut Options,
    ) -> impl FnOnce(&Preparation) -> Result<Self, PrepareError> + Send + use<> {
        let shipped = if has_adversary { &DUEL } else { &BUILT_IN };
        let help = "a file from `train`; the default is built in for 4x4, and weak elsewhere";
        let path = options.path("weights", help);
        let stamp = path.as_deref().and_then(FileStamp::of);
        let identity = match &path {
            Some(path) => file::map(path).and_then(|bytes| Header::identity(&bytes)),
            None => Header::identity(shipped.packed),
        };
        options.depend_on(VERSION.digest());
        if path.is_none() {
            options.depend_on(TRAINING_VERSION.digest());
        }
        let expected = identity.as_ref().ok().copied();
        match (identity, path.clone()) {
            (Ok(digest), None) => options.depend_on(digest),
            (Ok(digest), Some(path)) => options.depend_on_file(EntrantFile {
                name: "weights".to_owned(),
                path,
                usage: FileUsage::LoadedOnce,
                digest,
                stamp,
                read_digest: identity_if_intact,
            }),
            (Err(problem), path) => {
                options.reject("weights", problem.in_file(&path.unwrap_or_default()));
            }
        }

        move |preparation| {
            let board = preparation.rules().size();
            let Some(path) = path else {
                return match board {
                    Size::CLASSIC => Ok(shipped.unpack()?),
                    _ => shipped.train_fallback(preparation.rules()),
                };
            };
            let loading = if preparation.process_context().is_bot_process {
                Loading::Map
            } else {
                Loading::Copy
            };
            let (network, identity) =
                Self::load(&path, loading).map_err(|problem| problem.in_file(&path))?;
            if Some(identity) != expected {
                return Err(FileProblem::Replaced.in_file(&path).into());
            }
            if network.size() != board {
                let (trained, given) = (network.size(), board);
                return Err(FileProblem::OtherBoard { trained, given }
                    .in_file(&path)
                    .into());
            }
            Ok(network)
        }
    }

    /// The board that it was trained on. Its values for any other board are meaningless.
    pub fn size(&self) -> Size {
        self.0.tuples.size()
    }

    /// The sum of the tiles that the game is expected to end with, from just after a slide.
    #[inline]
    pub(crate) fn final_sum(&self, after_state: &Grid) -> f64 {
        let mut features = Features::default();
        self.0.indexer.read(after_state, &mut features);
        let (weights, _) = self.0.bytes[self.0.start..].as_chunks::<4>();
        let growth = f64::from(value_function::growth(weights, &features));
        // An estimate can be negative, and a search would then prefer losing. This makes it
        // positive, and keeps the order of estimates.
        let growth = if growth < 1.0 {
            1.0 / (2.0 - growth)
        } else {
            growth
        };
        features.sum as f64 + growth
    }

    /// A copy of the trainer's current weights.
    pub(super) fn of_trainer(trainer: &Trainer) -> io::Result<Self> {
        let learner = trainer.learner();
        let weights = &*learner.weights;
        let bytes = Mapped::filled(4 * weights.len(), |bytes| {
            for (bytes, weight) in bytes.as_chunks_mut().0.iter_mut().zip(weights) {
                *bytes = weight.get().to_le_bytes();
            }
        })?;
        Ok(Self::new(learner.tuples.clone(), bytes, 0))
    }

    fn new(tuples: Tuples, bytes: Mapped, start: usize) -> Self {
        Self(Arc::new(NetworkData {
            indexer: value_function::indexer(&tuples),
            tuples,
            bytes,
            start,
        }))
    }

    /// Copies or unpacks a file's weights, once for all who use them.
    pub(super) fn in_memory(bytes: &[u8], file: WeightsFile) -> Result<Self, FileProblem> {
        static IN_USE: Mutex<Vec<(Digest, Weak<NetworkData>)>> = Mutex::new(Vec::new());
        let identity = Header::identity(bytes)?;
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|(_, loaded)| loaded.strong_count() > 0);
        let mut same = in_use.iter().filter(|(other, _)| *other == identity);
        if let Some(loaded) = same.find_map(|(_, loaded)| loaded.upgrade()) {
            return Ok(Self(loaded));
        }
        let weights = file.copy_weights()?;
        let network = Self::new(file.header.tuples, weights, 0);
        in_use.push((identity, Arc::downgrade(&network.0)));
        Ok(network)
    }
}

/// The identity of a file whose checksum is right. Any other file has a digest that none of those has.
fn identity_if_intact(path: &Path) -> Digest {
    // The file is read and not mapped, since somebody has just written it, and may yet cut it.
    let identity = std::fs::read(path).ok().and_then(|bytes| {
        WeightsFile::check(&bytes).ok()?;
        Header::identity(&bytes).ok()
    });
    identity.unwrap_or(Digest::of([""]))
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({}: {})", self.size(), self.0.tuples)
    }
}

#[cfg(test)]
impl Network {
    pub(super) fn shares_weights_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
