//! From a tournament file to a checked [`Plan`].
//!
//! ```
//! use arena2048::{Config, Registry, Role};
//!
//! let config = Config::parse("players = [{ kind = 'minimax', sweep.depth = [1, 2] }]")?;
//! let plan = config.check(&Registry::builtin())?;
//! assert_eq!(plan.entrants(Role::Player)[1].name(), "minimax depth=2");
//! assert_eq!(plan.total_games(), 200);
//!
//! let slip = config.set("gmaes=10")?.check(&Registry::builtin());
//! assert!(slip.unwrap_err().to_string().contains("did you mean `games`?"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;

use arena2048_tournament::config;
pub use arena2048_tournament::config::{ConfigError, Entrant, Plan};

use crate::Registry;

/// A tournament file that has been read, and not yet checked.
///
/// ```
/// use arena2048::{Config, Registry};
///
/// let config = Config::parse("players = [{ kind = 'greedy' }]")?.set("rules.size=3x4")?;
/// let plan = config.check(&Registry::builtin())?;
/// assert_eq!(plan.rules().to_string(), "classic size=3x4");
/// # Ok::<(), arena2048::config::ConfigError>(())
/// ```
// A wrapper, so that `check` takes this crate's `Registry`.
#[derive(Clone, Debug)]
pub struct Config(config::Config);

impl Config {
    /// Reads a file in UTF-8, or in UTF-16 with its byte-order mark. Any other encoding is guessed,
    /// with a [warning](Plan::warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        config::Config::load(path).map(Self)
    }

    /// Reads the text of a tournament file.
    pub fn parse(text: &str) -> Result<Self, ConfigError> {
        config::Config::parse(text).map(Self)
    }

    /// Overrides one key, as `--set` does: `games=10`, `rules.size=3x4`, `players.deep.depth=3`.
    pub fn set(self, assignment: &str) -> Result<Self, ConfigError> {
        self.0.set(assignment).map(Self)
    }

    /// Checks every key and every entrant's options, and reports all that is wrong at once.
    pub fn check(&self, registry: &Registry) -> Result<Plan, ConfigError> {
        self.0.check(&registry.0)
    }
}
