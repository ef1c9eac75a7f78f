//! Finding the tournament file, and the flags that override it.

use std::path::{Path, PathBuf};

use arena2048_tournament::config::{Config, RUN_FILE};
use clap::Args;

use super::Failure;

pub(super) const DEFAULT_CONFIG: &str = "arena.toml";

pub(super) const PLAYER_HELP: &str = "A Player: an entrant's name, a kind, a bot's file or folder, or \
    NAME@VERSION; any may take options, like expectimax:depth=3 or mine:params.room=2";

/// These take text, so that a bad value gets the same message as it would in the file.
#[derive(Args)]
pub(super) struct Overrides {
    /// Games per pairing
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,

    /// The seed of the deals, or `random`
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,

    /// Games played at once [default: the cores available]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<String>,

    /// Override a key of the tournament file, like rules.size=5 or players.NAME.depth=3; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Overrides {
    pub fn apply(&self, mut config: Config) -> Result<Config, Failure> {
        for assignment in &self.set {
            config = config.set(assignment)?;
        }
        let flags = [
            ("--games", "games", self.games.as_deref()),
            ("--seed", "seed", self.seed.as_deref()),
            ("--jobs", "jobs", self.jobs.as_deref()),
        ];
        with_flags(config, &flags)
    }
}

/// Sets the key that each flag stands for, if the flag has a value. An error names the flag.
pub(super) fn with_flags(
    mut config: Config,
    flags: &[(&str, &str, Option<&str>)],
) -> Result<Config, Failure> {
    for (flag, key, value) in flags {
        if let Some(value) = value {
            config = config.set_from(flag, &format!("{key}={value}"))?;
        }
    }
    Ok(config)
}

/// The config that a command's PLAYER and COMPUTER arguments refer to.
#[derive(Args)]
pub(super) struct ConfigArgs {
    /// The tournament file with the entrants, rules and time limits [default: arena.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Override a key of the tournament file, like rules.size=5 or time.turn_ms=0; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl ConfigArgs {
    /// The config to use when there is no file: every key has its default.
    pub fn no_file() -> Config {
        Config::parse("players = [{ kind = 'random' }]").expect("that is valid TOML")
    }

    pub fn is_given(&self) -> bool {
        self.config.is_some() || !self.set.is_empty()
    }

    /// Whether `--set` overrides `key`.
    pub fn sets(&self, key: &str) -> bool {
        let mut keys = self.set.iter().filter_map(|set| set.split_once('='));
        keys.any(|(given, _)| given.trim() == key)
    }

    /// The config with its overrides; without a file, the defaults. Narrow it to the
    /// command's arguments with [`Config::pick`].
    pub fn load(&self) -> Result<Config, Failure> {
        self.load_with(&[])
    }

    /// Like [`Self::load`], where there must be a file.
    pub fn load_file(&self) -> Result<Config, Failure> {
        load(self.config.as_deref())?;
        self.load()
    }

    /// Like [`Self::load`], with `defaults` applied after the file and before `--set`.
    pub fn load_with(&self, defaults: &[&str]) -> Result<Config, Failure> {
        let config = load_if_any(self.config.as_deref())?;
        let mut assignments = (defaults.iter().copied()).chain(self.set.iter().map(String::as_str));
        Ok(assignments.try_fold(config, |config, assignment| config.set(assignment))?)
    }
}

/// Like [`load`], and with no file at all, every key has its default.
pub(super) fn load_if_any(file: Option<&Path>) -> Result<Config, Failure> {
    if file.is_some() || Path::new(DEFAULT_CONFIG).exists() {
        load(file)
    } else {
        Ok(ConfigArgs::no_file())
    }
}

/// Loads `file`, or the default. For a folder, loads the `arena.toml` or `run.toml` in it.
pub(super) fn load(file: Option<&Path>) -> Result<Config, Failure> {
    let path = file.unwrap_or(Path::new(DEFAULT_CONFIG));
    if file.is_none() && !path.exists() {
        return Err(Failure::bad_input(format_args!(
            "there is no {DEFAULT_CONFIG} in this folder; `arena2048 init` writes one to start from"
        )));
    }
    let within = [DEFAULT_CONFIG, RUN_FILE].map(|name| path.join(name));
    let found = within.iter().find(|file| file.is_file());
    Ok(Config::load(found.map_or(path, |file| file))?)
}
