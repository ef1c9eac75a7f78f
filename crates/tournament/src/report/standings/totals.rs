//! All that a pairing's games add up to, other than their scores.

use std::collections::BTreeMap;
use std::time::Duration;

use arena2048_game::agent::Role;
use arena2048_game::referee::Outcome;
use arena2048_game::rules::Tile;

use crate::report::games::{PackedGame, PairingGames};
use crate::stats::Endings;

/// Each figure covers the games that give it. A game that the Computer forfeited gives none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    /// How many games ended with each largest tile.
    pub max_tiles: BTreeMap<Tile, u64>,
    pub endings: Endings,
    pub lost_and_won: [u64; 2],
    /// Whether any game says how it ended.
    pub has_outcomes: bool,
    pub forfeits: Vec<Forfeits>,
    pub turns: u64,
    pub player_micros: u128,
    pub longest_turn: Option<Duration>,
    pub short_turns: u64,
    /// The games that the Player lost by being late on a turn.
    pub timeouts: u64,
    /// The other games in which the clock stopped a search of fixed depth.
    pub games_with_short_turns: u64,
}

/// The games of a pairing that were forfeited in one way.
#[derive(Clone, Debug)]
pub struct Forfeits {
    pub outcome: Outcome,
    pub count: u64,
    /// The number and the detail of the first of them.
    pub game: Option<u64>,
    pub detail: String,
}

impl Totals {
    pub fn of(pairing: &PairingGames) -> Self {
        let mut totals = Self::default();
        for row in &pairing.rows {
            totals.short_turns += u64::from(row.short_turns);
            totals.has_outcomes |= row.outcome().is_some();
            if let Some(outcome @ Outcome::Forfeit(..)) = row.outcome() {
                totals.add_forfeit(outcome, row.game(), pairing.detail(row));
            }
            if row.forfeited_by() != Some(Role::Computer) {
                totals.add(row);
            }
        }
        totals
            .forfeits
            .sort_by_key(|forfeits| forfeits.outcome.as_str());
        totals
    }

    fn add(&mut self, row: &PackedGame) {
        if let Some(tile) = row.max_tile {
            *self.max_tiles.entry(tile).or_default() += 1;
        }
        if let Some(stage) = row.stage() {
            self.endings.add(stage, row.outcome());
        }
        if let Some(won) = row.won {
            self.lost_and_won[usize::from(won)] += 1;
        }
        if let Some((micros, turns)) = row.time_and_turns() {
            self.player_micros += u128::from(micros);
            self.turns += turns;
        }
        if row.ran_out_of_time() {
            self.timeouts += 1;
        } else if row.short_turns > 0 {
            self.games_with_short_turns += 1;
        }
        self.longest_turn = self.longest_turn.max(row.longest_turn());
    }

    fn add_forfeit(&mut self, outcome: Outcome, game: Option<u64>, detail: &str) {
        let Some(same) = self
            .forfeits
            .iter_mut()
            .find(|known| known.outcome == outcome)
        else {
            let detail = detail.to_owned();
            return self.forfeits.push(Forfeits {
                outcome,
                count: 1,
                game,
                detail,
            });
        };
        same.count += 1;
        if (detail.is_empty(), game) < (same.detail.is_empty(), same.game) {
            (same.game, same.detail) = (game, detail.to_owned());
        }
    }

    pub fn forfeits_by(&self, role: Role) -> u64 {
        let own = self
            .forfeits
            .iter()
            .filter(|some| some.outcome.forfeited_by() == Some(role));
        own.map(|some| some.count).sum()
    }
}
