//! A thread that plays batches.

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use arena2048_game::referee::{Event, Game, GameRecord, Observer, Slot};
use arena2048_game::sys::ThreadPriority;
use crossbeam_channel::{Receiver, Sender};

use super::field::Field;
use super::schedule::{Batch, Cost, Pairing};
use super::seats::Seats;
use crate::results::{Encoded, Tape};

/// Goes with a game, and keeps what its record does not.
pub(super) struct Recorder {
    pub pairing: Pairing,
    pub began: Instant,
    pub tape: Option<Tape>,
}

impl Observer for Recorder {
    #[inline(always)]
    fn observe(&mut self, event: Event, game: &Game) {
        if let Some(tape) = &mut self.tape {
            tape.observe(event, game);
        }
    }
}

pub(super) struct Finished {
    pub record: GameRecord,
    pub pairing: Pairing,
    pub began: Instant,
    /// For the run's files, if it has any.
    pub encoded: Option<io::Result<Encoded>>,
}

impl Finished {
    pub fn new((record, recorder): (GameRecord, Recorder), field: &Field) -> Self {
        let (pairing, tape) = (recorder.pairing, recorder.tape.as_ref());
        let encoder = field.encoder.as_ref();
        Self {
            encoded: encoder.map(|encoder| encoder.encode(pairing, &record, tape)),
            record,
            pairing,
            began: recorder.began,
        }
    }
}

/// What the supervisor can reach of a worker. It changes at every move, so it shares no cache line.
#[repr(align(128))]
pub(super) struct Desk {
    pub slot: Slot<Recorder>,
    pub priority: OnceLock<ThreadPriority>,
}

/// What every worker needs.
#[derive(Clone)]
pub(super) struct Worker {
    pub field: Arc<Field>,
    pub batches: Receiver<Batch>,
    /// Nobody waits on this channel, so sending a game wakes no thread.
    pub games: Sender<Finished>,
    pub batches_done: Sender<(Batch, Cost)>,
}

impl Worker {
    /// Returns `None` as soon as the supervisor has taken its game or gone away.
    pub fn work(&self, desk: &Desk) -> Option<()> {
        desk.priority.get_or_init(ThreadPriority::of_current_thread);
        let mut seats = Seats::default();
        for batch in &self.batches {
            let started = Instant::now();
            self.play(&batch, &mut seats, desk)?;
            let cost = Cost {
                total: started.elapsed(),
                startup: seats.startup_time(),
            };
            self.batches_done.send((batch, cost)).ok()?;
        }
        Some(())
    }

    fn play(&self, batch: &Batch, seats: &mut Seats, desk: &Desk) -> Option<()> {
        let (field, pairing) = (&self.field, batch.pairing);
        let manager = field.manager(pairing);
        for game in batch
            .games
            .iter()
            .copied()
            .take_while(|_| field.is_playing(pairing))
        {
            let tape = field.blank_tape.clone();
            let seats = seats.for_game(field, pairing);
            let recorder = Recorder {
                pairing,
                began: Instant::now(),
                tape,
            };
            let played = manager.referee(field.deal(game), seats, recorder, &desk.slot)?;
            self.games.send(Finished::new(played, field)).ok()?;
        }
        Some(())
    }
}
