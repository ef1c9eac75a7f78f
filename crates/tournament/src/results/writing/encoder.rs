//! A finished game as the bytes that each file gets.
//!
//! The thread that played a game encodes it, so the one thread that writes has only to copy.

use std::io;

use arena2048_game::agent::{ByRole, ReportedNumbers};
use arena2048_game::referee::GameRecord;
use arena2048_game::rules::Rules;

use crate::config::{KeptReplays, Plan};
use crate::results::named_game::NamedGame;
use crate::results::plan::{NameHash, Pairing};
use crate::results::replays::{Replay, ReplayRecord, StepWriter};
use crate::results::rows::{NumberColumns, games, moves};

/// Enough for a short game's replay and row.
const USUAL_BYTES: usize = 640;

pub(crate) struct Encoder {
    entrants: ByRole<Vec<(String, NameHash)>>,
    rules: Rules,
    rules_label: String,
    replays: KeptReplays,
    record_moves: bool,
}

/// A game's replay, its moves and its row, end to end. A part that is not kept is empty.
pub(crate) struct Encoded {
    bytes: Vec<u8>,
    moves_start: usize,
    row_start: usize,
    /// Those that its rows end with.
    pub(super) columns: NumberColumns,
}

impl Encoder {
    pub fn new(plan: &Plan) -> Self {
        let side = |role| {
            let names = plan.entrants(role).iter().map(|entrant| entrant.name());
            names
                .map(|name| (name.to_owned(), NameHash::of(name)))
                .collect()
        };
        Self {
            entrants: ByRole::from_fn(side),
            rules: plan.rules.clone(),
            rules_label: plan.rules.to_string(),
            replays: plan.replays,
            record_moves: plan.record_moves,
        }
    }

    /// Fails only if the game is too long for a replay.
    pub fn encode(
        &self,
        pairing: Pairing,
        record: &GameRecord,
        numbers: &ReportedNumbers,
        steps: Option<&StepWriter>,
    ) -> io::Result<Encoded> {
        let entrants = ByRole::from_fn(|role| &self.entrants[role][pairing.index(role)]);
        let game = NamedGame {
            player: &entrants.player.0,
            computer: &entrants.computer.0,
            rules: &self.rules_label,
            record,
        };
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        if let Some(steps) = steps.filter(|_| self.replays.covers(record.outcome())) {
            ReplayRecord::encode(
                entrants.map(|&(_, hash)| hash),
                record,
                numbers,
                steps,
                &mut bytes,
            )?;
        }
        let (moves_start, columns) = (bytes.len(), NumberColumns::of(numbers));
        if let Some(steps) = steps.filter(|_| self.record_moves) {
            let replay = Replay::of_played(game, numbers.clone(), steps, &self.rules);
            moves::append(&replay, &columns, &mut bytes);
        }
        let row_start = bytes.len();
        games::append(game, numbers, &columns, &mut bytes);
        Ok(Encoded {
            bytes,
            moves_start,
            row_start,
            columns,
        })
    }
}

impl Encoded {
    pub(super) fn replay(&self) -> &[u8] {
        &self.bytes[..self.moves_start]
    }

    pub(super) fn moves(&self) -> &[u8] {
        &self.bytes[self.moves_start..self.row_start]
    }

    pub(super) fn row(&self) -> &[u8] {
        &self.bytes[self.row_start..]
    }
}
