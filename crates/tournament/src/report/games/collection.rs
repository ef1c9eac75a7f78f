//! Games grouped by pairing, each counted once.

use std::collections::HashMap;

use arena2048_game::agent::Role;
use arena2048_game::referee::Outcome;
use arena2048_game::rules::Tile;

use super::entrants::EntrantIndex;
use super::packed::{Facts, PackedGame};
use super::pool::Members;
use super::source::Source;
use crate::config::Class;
use crate::results::{self, NamedGame};

/// A pairing keeps this many different details, so that a bot's messages cannot fill the memory.
const MOST_DETAILS: usize = 100;

/// Games by pairing.
#[derive(Debug, Default)]
pub struct Games {
    pub(crate) sources: Vec<Source>,
    pub(crate) entrants: EntrantIndex,
    pub(crate) pairings: Vec<PairingGames>,
    /// The index in `pairings`, by Player, Computer and rules.
    indices: HashMap<(usize, usize, String), usize>,
    /// The same index, by the numbers that the two entrants have in the tournament under way.
    played: HashMap<results::Pairing, usize>,
    /// Warnings about how the files were read.
    pub(crate) notes: Vec<String>,
    /// The rows that were left out for repeating another.
    pub(crate) repeats: u64,
    /// The name of the pool of each Player that is in one.
    pub(super) pools: HashMap<usize, String>,
    /// Who is to be graded, and how.
    pub class: Class,
}

/// The games of one Player against one Computer, under one set of rules.
#[derive(Debug)]
pub(crate) struct PairingGames {
    /// Numbers in the [`EntrantIndex`].
    pub player: usize,
    pub computer: usize,
    pub rules: String,
    pub rows: Vec<PackedGame>,
    details: Vec<String>,
    /// Whether any of the games come from `compare`.
    pub is_sequential: bool,
    /// If the Player is a pool. `player` is then one of them.
    pub members: Option<Members>,
}

/// One game that counts. What its file does not say is `None` or empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CountedGame<'a> {
    /// Labelled by run, where the name has two fingerprints.
    pub player: &'a str,
    pub computer: &'a str,
    pub rules: &'a str,
    pub game: Option<u64>,
    pub score: u64,
    pub max_tile: Option<Tile>,
    pub moves: Option<u64>,
    pub outcome: Option<Outcome>,
    /// Empty once a pairing has had a hundred different ones.
    pub detail: &'a str,
}

impl Games {
    pub(crate) fn new(sources: Vec<Source>) -> Self {
        let (entrants, notes) = EntrantIndex::new(&sources);
        Self {
            sources,
            entrants,
            notes,
            ..Self::default()
        }
    }

    /// Adds a game to those of its tournament, which is the first source.
    pub(crate) fn add_played(&mut self, entrants: results::Pairing, row: NamedGame) {
        let known = self.played.get(&entrants).copied();
        let pairing = known.unwrap_or_else(|| {
            let pairing = self.pairing(0, row.player, row.computer, row.rules);
            self.played.insert(entrants, pairing);
            pairing
        });
        self.sources[0].rows += 1;
        self.add(pairing, &row.record.into(), row.record.detail());
    }

    /// Calls `visitor` with each game that was read, Computers' forfeits included, pairing by
    /// pairing and in the order of their numbers.
    pub(crate) fn visit(&self, mut visitor: impl FnMut(CountedGame)) {
        for pairing in &self.pairings {
            let [player, computer] = [pairing.player, pairing.computer].map(|e| self.label(e));
            let mut rows: Vec<_> = pairing.rows.iter().collect();
            rows.sort_unstable_by_key(|row| row.game());
            for row in rows {
                visitor(CountedGame {
                    player: &player,
                    computer: &computer,
                    rules: &pairing.rules,
                    game: row.game(),
                    score: row.score,
                    max_tile: row.max_tile,
                    moves: row.moves(),
                    outcome: row.outcome(),
                    detail: pairing.detail(row),
                });
            }
        }
    }

    pub(crate) fn label(&self, entrant: usize) -> String {
        self.entrants.label(entrant, &self.sources)
    }

    /// Sorts entrants as their runs list them, and the rest by name: never by the order of rows.
    pub(crate) fn order_of(&self, entrant: usize) -> (usize, String) {
        (entrant.min(self.entrants.listed), self.label(entrant))
    }

    /// The number of the pairing that a source means by these names.
    pub(crate) fn pairing(
        &mut self,
        source: usize,
        player: &str,
        computer: &str,
        rules: &str,
    ) -> usize {
        let player = self.entrants.find(source, Role::Player, player);
        let computer = self.entrants.find(source, Role::Computer, computer);
        let known = self.indices.entry((player, computer, rules.to_owned()));
        let index = *known.or_insert_with(|| {
            self.pairings
                .push(PairingGames::new(player, computer, rules));
            self.pairings.len() - 1
        });
        self.pairings[index].is_sequential |= self.sources[source].is_sequential;
        index
    }

    pub(crate) fn add(&mut self, pairing: usize, facts: &Facts, detail: &str) {
        let pairing = &mut self.pairings[pairing];
        let detail = pairing.number_of_detail(detail);
        let rows = &mut pairing.rows;
        if rows.len() == rows.capacity() {
            // Doubling could leave half of the memory unused.
            rows.reserve_exact(rows.len() / 4 + 4);
        }
        rows.push(PackedGame::new(facts, detail));
    }

    pub(crate) fn sort_and_drop_repeats(&mut self) {
        for PairingGames { rows, .. } in &mut self.pairings {
            rows.sort_unstable_by_key(PackedGame::order);
            let mut kept = 0;
            for index in 0..rows.len() {
                let row = rows[index];
                let mut alike = rows[..kept]
                    .iter()
                    .rev()
                    .take_while(|other| row.is_like(other));
                if !alike.any(|other| row.agrees_with(other)) {
                    rows[kept] = row;
                    kept += 1;
                }
            }
            self.repeats += (rows.len() - kept) as u64;
            rows.truncate(kept);
        }
    }
}

impl PairingGames {
    pub(super) fn new(player: usize, computer: usize, rules: &str) -> Self {
        Self {
            player,
            computer,
            rules: rules.to_owned(),
            rows: Vec::new(),
            details: Vec::new(),
            is_sequential: false,
            members: None,
        }
    }

    /// Keeps `detail`, if there is room.
    pub(super) fn number_of_detail(&mut self, detail: &str) -> u8 {
        if detail.is_empty() {
            return MOST_DETAILS as u8;
        }
        let known = self.details.iter().position(|known| known == detail);
        let index = known.unwrap_or(self.details.len());
        if known.is_none() && index < MOST_DETAILS {
            self.details.push(detail.to_owned());
        }
        index as u8
    }

    pub fn detail(&self, row: &PackedGame) -> &str {
        let detail = self.details.get(usize::from(row.detail));
        detail.map_or("", String::as_str)
    }
}
