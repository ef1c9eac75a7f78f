//! The thread that started a tournament, as a worker for its own Players.

use arena2048_game::agent::Role;
use crossbeam_channel::Sender;

use super::schedule::Batch;
use super::worker::Worker;
use crate::results::Pairing;

/// Where the supervisor sends the batches of the caller's Players.
pub(super) struct Caller {
    /// Their numbers.
    pub players: Vec<usize>,
    pub batches: Sender<(Worker, Batch)>,
}

impl Caller {
    pub fn plays(&self, pairing: Pairing) -> bool {
        self.players.contains(&pairing.index(Role::Player))
    }
}
