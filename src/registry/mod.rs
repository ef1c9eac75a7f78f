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

mod kind;
mod options;
mod paths;
mod preparation;
mod problem;
mod spelling;
mod value;
mod version;

pub use kind::Kind;
pub(crate) use kind::{Member, Recipe, SeatMaker};
pub use options::Options;
pub(crate) use options::{Declared, Reading};
pub(crate) use preparation::Venue;
pub use preparation::{Cancel, Preparation, PrepareError};
pub(crate) use problem::Problem;
pub(crate) use spelling::{is_unprintable, lookalikes, nearest, one_of, same_word, suggestion};
pub(crate) use value::{Entry, Place, Setting, Value};
pub(crate) use version::Version;

use std::path::PathBuf;

use crate::agent::Role;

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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Registry {
    kinds: Vec<(String, Kind)>,
    /// A program whose `bot` command has these kinds, so that it can run them in a process.
    pub(crate) host: Option<PathBuf>,
}

impl Registry {
    /// A registry with no kinds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a kind. It replaces one of the same role and name, so that a program keeps its own
    /// kind if a later version ships one by that name.
    pub fn with(mut self, name: impl Into<String>, kind: Kind) -> Self {
        let name = name.into();
        self.kinds
            .retain(|(known, other)| other.role() != kind.role() || !same_word(known, &name));
        self.kinds.push((name, kind));
        self
    }

    /// The kinds of one role with their names, in the order that they were added.
    pub fn kinds(&self, role: Role) -> impl Iterator<Item = (&str, &Kind)> {
        let of_role = self
            .kinds
            .iter()
            .filter(move |(_, kind)| kind.role() == role);
        of_role.map(|(name, kind)| (name.as_str(), kind))
    }

    /// A kind, and its name as it was registered.
    pub(crate) fn find(&self, role: Role, name: &str) -> Option<(&str, &Kind)> {
        self.kinds(role).find(|(known, _)| same_word(known, name))
    }
}
