//! Where games were read from.

use std::path::PathBuf;

use arena2048_game::rules::Rules;

use super::profile::Profile;

/// A run's folder, or a bare CSV.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The name of the folder or the file.
    pub label: String,
    pub games_file: PathBuf,
    /// Whether a run wrote the games, and so may be writing them still.
    pub is_run: bool,
    pub profiles: Vec<Profile>,
    /// The text of `run.toml`.
    pub config: Option<String>,
    /// The rules in `run.toml`.
    pub rules: Option<Rules>,
    /// Whether `compare` chose when to stop by looking at the scores.
    pub is_sequential: bool,
    /// How many games the run was to play. `None` for a shard, or for games that were set aside.
    pub planned: Option<u64>,
    /// How many rows were read.
    pub rows: u64,
}
