//! The plan in a folder's `run.toml`, which turns the names in its files into game ids and back.

use std::collections::HashMap;
use std::path::Path;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::referee::GameRecord;

use super::game_set::{GameId, Pairing};
use super::name_hash::NameHash;
use crate::config::{RUN_FILE, RecordedEntrant, RunFile, Shard};
use crate::results::error::ReadError;
use crate::results::named_game::NamedGame;

#[derive(Clone, Debug)]
pub(crate) struct RecordedPlan {
    pub run: RunFile,
    /// The `rules` column.
    pub rules_label: String,
    /// Each entrant's number.
    by_name: ByRole<HashMap<String, usize>>,
    by_hash: ByRole<HashMap<NameHash, usize>>,
}

/// Why a game in one of a run's files is not one of its plan.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotInPlan {
    #[error("this run has no {role} called {name:?}")]
    Entrant { role: Role, name: String },
    #[error("this run has games 1 to {games}, and no game {game}")]
    Game { game: u64, games: u64 },
    #[error("game {game} is not in shard {shard}")]
    Shard { game: u64, shard: Shard },
}

pub(crate) fn load_run_file(folder: &Path) -> Result<RunFile, ReadError> {
    folder.metadata().map_err(ReadError::io(folder))?;
    if folder.join(RUN_FILE).exists() {
        Ok(RunFile::load(folder)?)
    } else {
        Err(ReadError::NotARun(folder.to_owned()))
    }
}

impl RecordedPlan {
    pub fn load(folder: &Path) -> Result<Self, ReadError> {
        load_run_file(folder).map(Self::new)
    }

    pub fn new(run: RunFile) -> Self {
        let names = |role| run.entrants(role).iter().map(|listed| listed.name.as_str());
        Self {
            rules_label: run.rules.to_string(),
            by_name: ByRole::from_fn(|role| names(role).map(str::to_owned).zip(0..).collect()),
            by_hash: ByRole::from_fn(|role| names(role).map(NameHash::of).zip(0..).collect()),
            run,
        }
    }

    pub fn pairings(&self) -> impl Iterator<Item = Pairing> + use<> {
        Pairing::all(Role::BOTH.map(|role| self.run.entrants(role).len()))
    }

    pub fn entrants(&self, pairing: Pairing) -> ByRole<&RecordedEntrant> {
        ByRole::from_fn(|role| &self.run.entrants(role)[pairing.index(role)])
    }

    /// The same two entrants by their numbers in `other`, if it has both.
    pub fn renumber(&self, pairing: Pairing, other: &Self) -> Option<Pairing> {
        let entrants = self.entrants(pairing);
        other.pairing(entrants.map(|listed| NameHash::of(&listed.name)))
    }

    pub fn pairing(&self, names: ByRole<NameHash>) -> Option<Pairing> {
        Some(Pairing {
            player: *self.by_hash.player.get(&names.player)?,
            computer: *self.by_hash.computer.get(&names.computer)?,
        })
    }

    /// The game that a row of a CSV is about.
    pub fn identify(&self, player: &str, computer: &str, game: u64) -> Result<GameId, NotInPlan> {
        let number = |role: Role, name: &str| {
            let found = self.by_name[role].get(name).copied();
            found.ok_or_else(|| NotInPlan::Entrant {
                role,
                name: name.to_owned(),
            })
        };
        let pairing = Pairing {
            player: number(Role::Player, player)?,
            computer: number(Role::Computer, computer)?,
        };
        self.game(pairing, game)
    }

    pub fn game(&self, pairing: Pairing, game: u64) -> Result<GameId, NotInPlan> {
        let (games, shard) = (self.run.games, self.run.shard);
        if !(1..=games).contains(&game) {
            Err(NotInPlan::Game { game, games })
        } else if shard != Shard::WHOLE && !shard.contains(game) {
            Err(NotInPlan::Shard { game, shard })
        } else {
            Ok(GameId::new(pairing, game))
        }
    }

    pub fn named<'a>(&'a self, id: GameId, record: &'a GameRecord) -> NamedGame<'a> {
        let entrants = self.entrants(id.pairing());
        NamedGame {
            player: &entrants.player.name,
            computer: &entrants.computer.name,
            rules: &self.rules_label,
            record,
        }
    }

    /// "`greedy` against `random`".
    pub fn describe_pairing(&self, pairing: Pairing) -> String {
        let ByRole { player, computer } = self.entrants(pairing);
        format!("`{}` against `{}`", player.name, computer.name)
    }

    /// "game 7 of `greedy` against `random`".
    pub fn describe(&self, id: GameId) -> String {
        let pairing = self.describe_pairing(id.pairing());
        format!("game {} of {pairing}", id.game())
    }
}
