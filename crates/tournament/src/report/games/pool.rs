//! Counting several Players, the training seeds of one method, as one.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use arena2048_game::agent::Role;
use glob::Pattern;

use super::collection::{Games, PairingGames};
use super::packed::PackedGame;
use crate::report::words;
use crate::stats::Moments;

/// The most Players that an error lists.
const MOST_LISTED: usize = 10;

/// A name for the Players that match a pattern.
#[derive(Clone, Debug)]
pub struct Pool {
    name: String,
    pattern: Pattern,
}

/// What a pairing of a pool was made from.
#[derive(Clone, Debug)]
pub(crate) struct Members {
    pub pool: String,
    pub names: Vec<String>,
    /// The scores of each.
    pub scores: Vec<Moments>,
}

#[derive(Debug, thiserror::Error)]
pub enum PoolError {
    #[error("expected a name and a pattern, like ours=ours-*")]
    NoName,
    #[error("the pattern {0:?} is not valid: {1}")]
    Pattern(String, &'static str),
    #[error(
        "a pool needs two Players or more, and {pattern:?} matches {matched} of these: {players}"
    )]
    TooFew {
        pattern: String,
        matched: usize,
        players: String,
    },
    #[error("the Player {0:?} matches two pools; narrow their patterns")]
    InTwo(String),
    #[error("the name {0:?} is taken by a Player or another pool; choose another")]
    NameTaken(String),
}

impl Pool {
    /// In `pattern`, `*` is any text, `?` any character, and `[0-9]` one of some.
    pub fn new(name: &str, pattern: &str) -> Result<Self, PoolError> {
        let name = Some(name.trim()).filter(|name| !name.is_empty());
        let invalid = |error: glob::PatternError| PoolError::Pattern(pattern.to_owned(), error.msg);
        Ok(Self {
            name: name.ok_or(PoolError::NoName)?.to_owned(),
            pattern: Pattern::new(pattern).map_err(invalid)?,
        })
    }
}

impl FromStr for Pool {
    type Err = PoolError;

    fn from_str(text: &str) -> Result<Self, PoolError> {
        let (name, pattern) = text.split_once('=').ok_or(PoolError::NoName)?;
        Self::new(name, pattern)
    }
}

impl Games {
    /// Has the report count the Players of each pool as one.
    pub fn pool(&mut self, pools: &[Pool]) -> Result<(), PoolError> {
        let players = self.pairings.iter().map(|pairing| pairing.player);
        let players = BTreeMap::from_iter(players.map(|player| (self.label(player), player)));
        for pool in pools {
            let matched = Vec::from_iter(
                players
                    .iter()
                    .filter(|(name, _)| pool.pattern.matches(name)),
            );
            if matched.len() < 2 {
                let listed = players
                    .keys()
                    .take(MOST_LISTED)
                    .map(|name| words::name(name));
                return Err(PoolError::TooFew {
                    pattern: pool.pattern.to_string(),
                    matched: matched.len(),
                    players: Vec::from_iter(listed).join(", "),
                });
            }
            for (name, &player) in matched {
                if self.pools.insert(player, pool.name.clone()).is_some() {
                    return Err(PoolError::InTwo(name.clone()));
                }
            }
        }
        let others = players
            .iter()
            .filter(|(_, player)| !self.pools.contains_key(player));
        let mut names = BTreeSet::from_iter(others.map(|(name, _)| name));
        match pools.iter().find(|pool| !names.insert(&pool.name)) {
            Some(pool) => Err(PoolError::NameTaken(pool.name.clone())),
            None => Ok(()),
        }
    }

    /// For each entrant of each source: the source's number, the role and the name, and then the
    /// name in the report and that of its pool.
    pub fn labels(&self) -> Vec<(usize, &'static str, String, String, Option<String>)> {
        let label = |((source, role, name), entrant): (&(usize, Role, String), usize)| {
            let pool = self.pools.get(&entrant).cloned();
            (
                *source,
                role.as_str(),
                name.clone(),
                self.label(entrant),
                pool,
            )
        };
        self.entrants.by_source().map(label).collect()
    }

    /// Takes out the pairings, with those of each pool joined. Repeats must have been dropped, since
    /// two seeds may well have the same result on a deal.
    pub(crate) fn take_pairings(&mut self) -> Vec<PairingGames> {
        let (mut pairings, mut pooled) = (Vec::new(), BTreeMap::new());
        for pairing in std::mem::take(&mut self.pairings) {
            let Some(pool) = self.pools.get(&pairing.player) else {
                pairings.push(pairing);
                continue;
            };
            let key = (pool, pairing.computer, pairing.rules.clone());
            let joined = pooled.entry(key).or_insert_with(|| {
                let members = Members {
                    pool: pool.clone(),
                    names: Vec::new(),
                    scores: Vec::new(),
                };
                (
                    PairingGames::new(pairing.player, pairing.computer, &pairing.rules),
                    members,
                )
            });
            let (joined, members) = joined;
            let counted = pairing
                .rows
                .iter()
                .filter(|row| row.forfeited_by() != Some(Role::Computer));
            members
                .scores
                .push(Moments::of(counted.map(|row| row.score as f64)));
            members.names.push(self.label(pairing.player));
            for &row in &pairing.rows {
                let detail = joined.number_of_detail(pairing.detail(&row));
                joined.rows.push(row.with_detail(detail));
            }
        }
        for (mut joined, mut members) in pooled.into_values() {
            joined.rows.sort_unstable_by_key(PackedGame::order);
            members.names.sort();
            joined.members = Some(members);
            pairings.push(joined);
        }
        pairings
    }
}
