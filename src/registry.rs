//! Kinds of Player and Computer by name, and the options that they take.
//!
//! ```
//! use arena2048::prelude::*;
//! use arena2048::{Config, Registry};
//!
//! let mine = Kind::evaluation("Keeps cells free", |options| {
//!     let weight = options.number("weight", 1.0, 0.0.., "worth of an empty cell");
//!     move |grid: &Grid| weight * grid.empty_cells().len() as f64
//! });
//! let registry = Registry::builtin().with("mine", mine);
//!
//! let config = Config::parse("players = [{ kind = 'mine', weight = -1 }]")?;
//! let error = config.check(&registry).unwrap_err();
//! assert!(error.to_string().contains("`weight`: expected a number from 0 up, found -1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use arena2048_game::options::{Cancel, Options, Preparation, PrepareError};
pub use arena2048_tournament::kinds::Kind;
use arena2048_tournament::{bots, kinds};

use crate::{Role, players};

/// The kinds that a config can name. A plain value: start from [`Registry::builtin`] and add yours.
///
/// Players and Computers have separate names, and names match in any letter case.
///
/// ```
/// use arena2048::{Registry, Role};
///
/// let registry = Registry::builtin();
/// assert!(registry.kinds(Role::Computer).any(|(name, _)| name == "adversarial"));
/// ```
// A wrapper, because `builtin` must be compiled with `players/`, and only the crate that defines a
// type can give it a method.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Registry(pub(crate) kinds::Registry);

impl Registry {
    /// A registry with no kinds.
    pub fn new() -> Self {
        Self::default()
    }

    /// A kind for each file in `players/` and `players/computers/`, named after the file,
    /// and `command` and `course`.
    pub fn builtin() -> Self {
        Self(bots::register(players::registry()))
    }

    /// Adds a kind. It replaces one of the same role and name, so that a program keeps its own
    /// kind if a later version ships one by that name.
    pub fn with(self, name: impl Into<String>, kind: Kind) -> Self {
        Self(self.0.with(name, kind))
    }

    /// The kinds of one role with their names, in the order that they were added.
    pub fn kinds(&self, role: Role) -> impl Iterator<Item = (&str, &Kind)> {
        self.0.kinds(role)
    }
}

/// For the Python package, and the tests of the inner crates.
#[doc(hidden)]
impl From<Registry> for kinds::Registry {
    fn from(registry: Registry) -> Self {
        registry.0
    }
}
