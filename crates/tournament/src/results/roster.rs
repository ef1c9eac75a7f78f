//! From the names in a run's files to the games of its plan, and back.

use std::collections::HashMap;

use arena2048_game::agent::Role;

use super::columns::Field;
use super::replays::Tag;
use super::{GameId, Pairing};
use crate::config::{Listed, RunFile, Shard};

#[derive(Clone, Debug)]
pub(super) struct Roster {
    pub run: RunFile,
    /// The `rules` column.
    pub rules_label: String,
    /// By [`Role`], each entrant's number under its name as a CSV has it.
    by_field: [HashMap<String, usize>; 2],
    by_tag: [HashMap<Tag, usize>; 2],
}

impl Roster {
    pub fn new(run: RunFile) -> Self {
        let names = |role| run.entrants(role).iter().map(|listed| listed.name.as_str());
        Self {
            rules_label: run.rules.to_string(),
            by_field: Role::BOTH.map(|role| {
                names(role)
                    .map(|name| Field::Text(name).to_string())
                    .zip(0..)
                    .collect()
            }),
            by_tag: Role::BOTH.map(|role| names(role).map(Tag::of).zip(0..).collect()),
            run,
        }
    }

    pub fn pairings(&self) -> impl Iterator<Item = Pairing> + use<> {
        Pairing::all(Role::BOTH.map(|role| self.run.entrants(role).len()))
    }

    pub fn entrants(&self, pairing: Pairing) -> [&Listed; 2] {
        Role::BOTH.map(|role| &self.run.entrants(role)[pairing.index(role)])
    }

    /// The same two entrants by their numbers in `other`, if it has both.
    pub fn renumber(&self, pairing: Pairing, other: &Self) -> Option<Pairing> {
        other.pairing(self.entrants(pairing).map(|listed| Tag::of(&listed.name)))
    }

    pub fn pairing(&self, [player, computer]: [Tag; 2]) -> Option<Pairing> {
        let (player, computer) = (
            *self.by_tag[0].get(&player)?,
            *self.by_tag[1].get(&computer)?,
        );
        Some(Pairing { player, computer })
    }

    /// The game that a row of a CSV is about, or words for why it is none of this run's.
    pub fn identify(&self, names: [&str; 2], game: &str) -> Result<GameId, String> {
        let [player, computer] = Role::BOTH.map(|role| {
            let name = names[role as usize];
            let number = self.by_field[role as usize].get(name);
            number
                .copied()
                .ok_or_else(|| format!("this run has no {role} called {name:?}"))
        });
        let pairing = Pairing {
            player: player?,
            computer: computer?,
        };
        let number = game
            .parse()
            .map_err(|_| format!("expected a whole number for `game`, found {game:?}"))?;
        self.game(pairing, number)
    }

    pub fn game(&self, pairing: Pairing, game: u64) -> Result<GameId, String> {
        match self.run.shard {
            _ if !(1..=self.run.games).contains(&game) => Err(format!(
                "this run has games 1 to {}, and no game {game}",
                self.run.games
            )),
            shard if shard != Shard::WHOLE && !shard.contains(game) => {
                Err(format!("game {game} is not in shard {shard}"))
            }
            _ => Ok(GameId::new(pairing, game)),
        }
    }

    /// "`greedy` against `random`".
    pub fn describe_pairing(&self, pairing: Pairing) -> String {
        let [player, computer] = self.entrants(pairing);
        format!("`{}` against `{}`", player.name, computer.name)
    }

    /// "game 7 of `greedy` against `random`".
    pub fn describe(&self, id: GameId) -> String {
        format!(
            "game {} of {}",
            id.game(),
            self.describe_pairing(id.pairing())
        )
    }
}
