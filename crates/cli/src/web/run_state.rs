//! Whether a run is running, stopped or finished, and how far it has come.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use arena2048_game::agent::Role;
use arena2048_game::sys::{shell_path, shell_program};
use arena2048_tournament::config::{RUN_FILE, RunFile, Shard};
use arena2048_tournament::results::{GAMES_FILE, is_running};
use serde::Serialize;

/// It changes whenever a run's games or entrants do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RunVersion {
    games_bytes: u64,
    pub games_changed: SystemTime,
    record_changed: Option<SystemTime>,
}

#[derive(Serialize)]
pub(super) struct RunState {
    state: &'static str,
    played: u64,
    /// In this folder, which may be one shard.
    planned: u64,
    shard: Option<String>,
    /// The command that continues a stopped run.
    resume: Option<String>,
}

/// The number of games of each run, counted again when its version changes.
#[derive(Default)]
pub(super) struct GameCounts(Mutex<HashMap<PathBuf, (RunVersion, u64)>>);

impl RunVersion {
    pub fn of(folder: &Path) -> io::Result<Self> {
        let (games, record) = (
            folder.join(GAMES_FILE).metadata()?,
            folder.join(RUN_FILE).metadata(),
        );
        Ok(Self {
            games_bytes: games.len(),
            games_changed: games.modified()?,
            record_changed: record.and_then(|it| it.modified()).ok(),
        })
    }
}

impl RunState {
    /// `count_games` is called after the lock has been looked at, so that a run that ends in between
    /// is not taken for stopped.
    pub fn of<E>(
        folder: &Path,
        run: &RunFile,
        count_games: impl FnOnce() -> Result<u64, E>,
    ) -> Result<Self, E> {
        let (is_running, played) = (is_running(folder), count_games()?);
        let entrants = Role::BOTH.map(|role| run.entrants(role).len() as u64);
        let planned = entrants
            .into_iter()
            .fold(run.shard.len(run.games), u64::saturating_mul);
        let is_stopped = !is_running && played < planned;
        Ok(Self {
            state: match played {
                _ if is_stopped => "stopped",
                _ if played < planned => "running",
                _ => "finished",
            },
            played,
            planned,
            shard: (run.shard != Shard::WHOLE).then(|| run.shard.to_string()),
            resume: is_stopped
                .then(|| format!("{} run {} --resume", shell_program(), shell_path(folder))),
        })
    }
}

impl GameCounts {
    /// A run writes each game on one line, below a header.
    pub fn of(&self, folder: &Path) -> io::Result<u64> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let version = RunVersion::of(folder)?;
        if let Some(&(_, count)) = known.get(folder).filter(|it| it.0 == version) {
            return Ok(count);
        }
        let (mut file, mut lines) = (BufReader::new(File::open(folder.join(GAMES_FILE))?), 0_u64);
        while file.skip_until(b'\n')? > 0 {
            lines += 1;
        }
        let count = lines.saturating_sub(1);
        known.insert(folder.to_owned(), (version, count));
        Ok(count)
    }
}
