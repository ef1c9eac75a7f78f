//! A finished game as the bytes that each file gets.
//!
//! The thread that played a game encodes it, so the one thread that writes has only to copy.

use std::io;

use arena2048_game::agent::Role;
use arena2048_game::referee::GameRecord;
use arena2048_game::rules::Rules;

use super::replays::{Record, Tag};
use super::{GameRow, Pairing, Tape, moves};
use crate::config::{KeptReplays, Plan};

/// Enough for a short game's replay and row.
const USUAL_BYTES: usize = 640;

pub struct Encoder {
    /// By [`Role`], each with its name.
    entrants: [Vec<(String, Tag)>; 2],
    rules: Rules,
    rules_label: String,
    replays: KeptReplays,
    record_moves: bool,
}

/// A game's replay, its moves and its row, end to end. A part that is not kept is empty.
pub struct Encoded {
    bytes: Vec<u8>,
    moves_start: usize,
    row_start: usize,
}

impl Encoder {
    pub fn new(plan: &Plan) -> Self {
        let side = |role| {
            let names = plan.entrants(role).iter().map(|entrant| entrant.name());
            names.map(|name| (name.to_owned(), Tag::of(name))).collect()
        };
        Self {
            entrants: Role::BOTH.map(side),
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
        tape: Option<&Tape>,
    ) -> io::Result<Encoded> {
        let [player, computer] =
            Role::BOTH.map(|role| &self.entrants[role as usize][pairing.index(role)]);
        let row = GameRow {
            player: &player.0,
            computer: &computer.0,
            rules: &self.rules_label,
            record,
        };
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        if let Some(tape) = tape.filter(|_| self.replays.covers(record.outcome())) {
            Record::encode([player.1, computer.1], record, tape, &mut bytes)?;
        }
        let moves_start = bytes.len();
        if let Some(tape) = tape.filter(|_| self.record_moves) {
            moves::append(&tape.to_replay(row, &self.rules), &mut bytes);
        }
        let row_start = bytes.len();
        row.append_to(&mut bytes);
        Ok(Encoded {
            bytes,
            moves_start,
            row_start,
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
