//! A trained network, and the option that names one.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use arena2048_game::options::{Cancel, Options, Preparation, PrepareError, Version};
use arena2048_game::random::Digest;
use arena2048_game::rules::{Grid, Rules, Size};
use arena2048_game::sys::Mapped;

use super::error::Fault;
use super::features::{Features, Indexer};
use super::file::{self, Header, WeightsFile};
use super::{Goal, NetworkError, Recipe, Trainer, Tuples, model};

/// docs/learning.md has the commands that make it.
static BUILT_IN: &[u8] = include_bytes!("built_in.ntuple");

/// Of the value that given weights give a grid.
const VERSION: Version = Version {
    number: 1,
    id: 0x3318216d1f4a4d7d541309bf51544754,
};

/// Of the training of a stand-in network.
const TRAINING_VERSION: Version = Version {
    number: 1,
    id: 0x4b889f449432f0f3f7edac56fb45eb60,
};

/// The training of a stand-in for the built-in network: about a second's worth.
const STAND_IN_MOVES: u64 = 500_000;

/// A trained n-tuple network, which is an [`Evaluation`](crate::search::Evaluation). Clones share weights.
///
/// ```
/// use arena2048::learn::Network;
/// use arena2048::search::{Limit, Minimax};
///
/// let player = Minimax::new(Network::built_in(), Limit::depth(2));
/// ```
#[derive(Clone)]
pub struct Network(Arc<Loaded>);

struct Loaded {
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
    /// If the 270 MB that it needs are not to be had.
    pub fn built_in() -> Self {
        Self::try_built_in().unwrap_or_else(|error| panic!("{error}"))
    }

    fn try_built_in() -> Result<Self, String> {
        static NETWORK: LazyLock<Result<Network, Fault>> =
            LazyLock::new(|| Network::unpacked(BUILT_IN, WeightsFile::check(BUILT_IN)?));
        let network = NETWORK.as_ref().cloned();
        network.map_err(|fault| format!("the built-in network {fault}"))
    }

    /// Maps a file that `train` wrote, and checks all of it. While the network is in use, the file
    /// may be replaced, as `train` does, but not written over.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let open = |path| -> Result<Self, Fault> {
            let bytes = file::map(path)?;
            let file = WeightsFile::check(&bytes)?;
            if file.header.packing_step.is_some() {
                return Self::unpacked(&bytes, file);
            }
            let (tuples, start) = (file.header.tuples, file.body_start);
            Ok(Self::new(tuples, bytes, start))
        };
        open(path.as_ref()).map_err(|fault| fault.of(path.as_ref()))
    }

    /// Declares and reads `weights`, and returns the work of loading them, for a
    /// prepared kind.
    ///
    /// With no file, that gives the built-in network, or on a board other than 4x4, a small one
    /// that is trained there and then.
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
            Err(fault) => options.reject("weights", fault.of(&path.clone().unwrap_or_default())),
        }

        move |preparation| {
            let board = preparation.rules().size();
            let Some(path) = path else {
                return match board {
                    Size::CLASSIC => Ok(Self::try_built_in()?),
                    _ => Self::stand_in(preparation.rules()),
                };
            };
            let network = Self::open(&path)?;
            if network.size() != board {
                let (path, size) = (path.display(), network.size());
                return Err(
                    format!("{path} is for a {size} board, and this one is {board}").into(),
                );
            }
            Ok(network)
        }
    }

    /// The board that it was trained on. What it says of any other is meaningless.
    pub fn size(&self) -> Size {
        self.0.tuples.size()
    }

    /// The sum of the tiles that the game is expected to end with, from just after a slide.
    #[inline]
    pub(crate) fn final_sum(&self, after_state: &Grid) -> f64 {
        let mut features = Features::default();
        self.0.indexer.read(after_state, &mut features);
        let (weights, _) = self.0.bytes[self.0.start..].as_chunks::<4>();
        let growth = f64::from(model::growth(weights, &features));
        // An estimate can fall below zero, and a search would then rather lose. This keeps the order.
        let growth = if growth < 1.0 {
            1.0 / (2.0 - growth)
        } else {
            growth
        };
        features.sum as f64 + growth
    }

    pub(super) fn new(tuples: Tuples, bytes: Mapped, start: usize) -> Self {
        Self(Arc::new(Loaded {
            indexer: model::indexer(&tuples),
            tuples,
            bytes,
            start,
        }))
    }

    /// The system shares a mapped file, but a packed one is shared here, among all that use it.
    fn unpacked(bytes: &[u8], file: WeightsFile) -> Result<Self, Fault> {
        static IN_USE: Mutex<Vec<(Digest, Weak<Loaded>)>> = Mutex::new(Vec::new());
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

    /// It trains on ordinary games. A start grid may have no move to learn from, and an entrant in a
    /// process of its own is not told of it.
    fn stand_in(rules: &Rules) -> Result<Self, PrepareError> {
        let mut trainer = Trainer::new(
            &rules.without_starts(),
            Recipe::new(Tuples::parse("small", rules.size())?),
        )?;
        let goal = Goal {
            moves: STAND_IN_MOVES,
            ..Goal::ENDLESS
        };
        trainer.train(goal, 1, &Cancel::new())?;
        Ok(trainer.network()?)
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
