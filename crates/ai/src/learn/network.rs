//! A trained network, and the option that names one.
#![warn(missing_docs)]

use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};
use std::{fmt, io};

use arena2048_game::options::{Cancel, Options, Preparation, PrepareError, Version};
use arena2048_game::random::Digest;
use arena2048_game::rules::{Grid, Rules, Size};
use arena2048_game::sys::Mapped;

use super::error::{BuiltInError, FileProblem};
use super::features::{Features, Indexer};
use super::file::{self, Header, WeightsFile};
use super::{NetworkError, RoundLimits, Trainer, TrainingSettings, Tuples, value_function};

/// docs/guide/training.md has the commands that make it.
static BUILT_IN: &[u8] = include_bytes!("built_in.ntuple");

/// The version of how weights give a grid its value.
const VERSION: Version = Version {
    number: 1,
    id: 0x3318216d1f4a4d7d541309bf51544754,
};

/// The version of how the fallback network is trained.
const TRAINING_VERSION: Version = Version {
    number: 1,
    id: 0x4b889f449432f0f3f7edac56fb45eb60,
};

/// The moves that train the fallback network, for boards other than 4x4. They take about a second.
const FALLBACK_MOVES: u64 = 500_000;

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

impl Network {
    /// The network that comes with the arena, for 4x4. The first call unpacks it.
    ///
    /// # Panics
    ///
    /// If the 270 MB of memory that it needs are not available.
    pub fn built_in() -> Self {
        Self::try_built_in().unwrap_or_else(|error| panic!("{error}"))
    }

    fn try_built_in() -> Result<Self, BuiltInError> {
        static NETWORK: LazyLock<Result<Network, FileProblem>> =
            LazyLock::new(|| Network::unpacked(BUILT_IN, WeightsFile::check(BUILT_IN)?));
        NETWORK.as_ref().cloned().map_err(BuiltInError)
    }

    /// Maps a file that `train` wrote, and checks all of it. While the network is in use, the file
    /// may be replaced, as `train` does, but not written over.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let open = |path| -> Result<Self, FileProblem> {
            let bytes = file::map(path)?;
            let file = WeightsFile::check(&bytes)?;
            if file.header.packing_step.is_some() {
                return Self::unpacked(&bytes, file);
            }
            let (tuples, start) = (file.header.tuples, file.body_start);
            Ok(Self::new(tuples, bytes, start))
        };
        open(path.as_ref()).map_err(|problem| problem.in_file(path.as_ref()))
    }

    /// Declares and reads `weights`, and returns the work of loading them, for a
    /// prepared kind.
    ///
    /// With no file, that gives the built-in network. On a board other than 4x4, it trains a small
    /// one instead.
    pub fn from_options(
        options: &mut Options,
    ) -> impl FnOnce(&Preparation) -> Result<Self, PrepareError> + Send + use<> {
        let help = "a file from `train`; the default is built in for 4x4, and weak elsewhere";
        let path = options.path("weights", help);
        let identity = match &path {
            Some(path) => file::map(path).and_then(|bytes| Header::identity(&bytes)),
            None => Header::identity(BUILT_IN),
        };
        options.depend_on(VERSION.digest());
        if path.is_none() {
            options.depend_on(TRAINING_VERSION.digest());
        }
        match identity {
            Ok(digest) => options.depend_on(digest),
            Err(problem) => options.reject(
                "weights",
                problem.in_file(&path.clone().unwrap_or_default()),
            ),
        }

        move |preparation| {
            let board = preparation.rules().size();
            let Some(path) = path else {
                return match board {
                    Size::CLASSIC => Ok(Self::try_built_in()?),
                    _ => Self::train_fallback(preparation.rules()),
                };
            };
            let network = Self::open(&path)?;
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

    /// Unpacks a file once for all who use it. A file that is not packed needs no such care, since
    /// the system shares its mapping.
    fn unpacked(bytes: &[u8], file: WeightsFile) -> Result<Self, FileProblem> {
        static IN_USE: Mutex<Vec<(Digest, Weak<NetworkData>)>> = Mutex::new(Vec::new());
        let identity = Header::identity(bytes)?;
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|(_, loaded)| loaded.strong_count() > 0);
        let mut same = in_use.iter().filter(|(other, _)| *other == identity);
        if let Some(loaded) = same.find_map(|(_, loaded)| loaded.upgrade()) {
            return Ok(Self(loaded));
        }
        let weights = file.unpack()?;
        let network = Self::new(file.header.tuples, weights, 0);
        in_use.push((identity, Arc::downgrade(&network.0)));
        Ok(network)
    }

    /// Trains on games with random starts, ignoring any start grids. A start grid may have no move
    /// to learn from, and an entrant in its own process is not told the start grids.
    fn train_fallback(rules: &Rules) -> Result<Self, PrepareError> {
        let mut trainer = Trainer::new(
            &rules.without_starts(),
            TrainingSettings::new(Tuples::parse("small", rules.size())?),
        )?;
        let limits = RoundLimits {
            moves: FALLBACK_MOVES,
            ..RoundLimits::ENDLESS
        };
        trainer.train(limits, 1, &Cancel::new())?;
        Ok(Self::of_trainer(&trainer)?)
    }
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
