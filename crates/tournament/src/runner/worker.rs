//! A thread that plays batches.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use arena2048_game::agent::{ByRole, ReportedNumbers, Role};
use arena2048_game::referee::{
    Event, Game, GameRecord, GameSettings, Observer, RefereeError, Scoresheet, Slot, SteppedGame,
};
use crossbeam_channel::{Receiver, Sender};

use super::entrants::PreparedEntrants;
use super::error::RunError;
use super::schedule::{Batch, BatchTime};
use super::seats::Seats;
use crate::results::{Encoded, Pairing, StepWriter};

/// Observes a game, and keeps what its record leaves out.
pub(super) struct Recorder {
    pub pairing: Pairing,
    pub began: Instant,
    pub restarts: ByRole<u32>,
    pub steps: Option<StepWriter>,
}

impl Observer for Recorder {
    #[inline(always)]
    fn observe(&mut self, event: Event, game: &Game) {
        if let Some(steps) = &mut self.steps {
            steps.observe(event, game);
        }
    }
}

pub(super) struct FinishedGame {
    pub record: GameRecord,
    pub pairing: Pairing,
    pub began: Instant,
    /// How often each entrant had been restarted when the game began.
    pub restarts: ByRole<u32>,
    /// For the run's files, if it has any.
    pub encoded: Option<io::Result<Encoded>>,
}

impl FinishedGame {
    pub fn new(
        sheet: Scoresheet<Recorder>,
        numbers: &ReportedNumbers,
        entrants: &PreparedEntrants,
    ) -> Self {
        let (record, recorder) = sheet.into_record();
        let (pairing, steps) = (recorder.pairing, recorder.steps.as_ref());
        let encoder = entrants.encoder.as_ref();
        Self {
            encoded: encoder.map(|encoder| encoder.encode(pairing, &record, numbers, steps)),
            record,
            pairing,
            began: recorder.began,
            restarts: recorder.restarts,
        }
    }
}

/// What every worker needs.
#[derive(Clone)]
pub(super) struct Worker {
    pub entrants: Arc<PreparedEntrants>,
    pub batches: Receiver<Batch>,
    /// Nobody waits on this channel, so sending a game wakes no thread.
    pub games: Sender<FinishedGame>,
    pub batches_done: Sender<(Batch, BatchTime)>,
    /// Gets the reason for each game that is abandoned.
    pub errors: Sender<RunError>,
}

impl Worker {
    /// Returns `None` as soon as the supervisor has taken its game or gone away.
    pub fn work(&self, slot: &Slot<Recorder>) -> Option<()> {
        let mut seats = Seats::default();
        for batch in &self.batches {
            let started = Instant::now();
            self.play(&batch, &mut seats, slot)?;
            let time = BatchTime {
                total: started.elapsed(),
                startup: seats.startup_time(),
            };
            self.batches_done.send((batch, time)).ok()?;
        }
        Some(())
    }

    fn play(&self, batch: &Batch, seats: &mut Seats, slot: &Slot<Recorder>) -> Option<()> {
        let (entrants, pairing) = (&self.entrants, batch.pairing);
        let settings = entrants.settings(pairing);
        let games = batch.games.iter();
        for &number in games.take_while(|_| entrants.is_playing(pairing)) {
            let restarts = entrants.restarts(pairing);
            let ByRole { player, computer } = seats.for_game(entrants, pairing, restarts);
            let sheet = self.new_sheet(&settings, pairing, number, restarts);
            let mut game = SteppedGame::new(&settings, sheet, slot);
            game.play(ByRole {
                player: &mut *player,
                computer,
            });
            // After an abandoned game nobody is playing, so the loop ends.
            self.hand_in(game.into_sheet()?, &player.take_numbers())?;
        }
        Some(())
    }

    pub fn new_sheet(
        &self,
        settings: &GameSettings,
        pairing: Pairing,
        number: u64,
        restarts: ByRole<u32>,
    ) -> Scoresheet<Recorder> {
        let recorder = Recorder {
            pairing,
            began: Instant::now(),
            restarts,
            steps: self.entrants.empty_steps.clone(),
        };
        Scoresheet::new(
            Game::new(&settings.rules, self.entrants.deal(number)),
            recorder,
        )
    }

    /// Passes a game that has stopped to the supervisor. One that was abandoned stops the run.
    pub fn hand_in(&self, sheet: Scoresheet<Recorder>, numbers: &ReportedNumbers) -> Option<()> {
        if let Some((role, cause)) = sheet.abandoned() {
            let (pairing, game) = (sheet.observer().pairing, sheet.game().deal().game());
            return self.stop_run(pairing, role, game, cause.clone());
        }
        self.games
            .send(FinishedGame::new(sheet, numbers, &self.entrants))
            .ok()
    }

    pub fn stop_run(
        &self,
        pairing: Pairing,
        role: Role,
        game: u64,
        cause: RefereeError,
    ) -> Option<()> {
        self.entrants.stop_playing();
        let name = self.entrants.name(pairing, role).to_owned();
        let error = RunError::Referee {
            role,
            name,
            game,
            cause,
        };
        self.errors.send(error).ok()
    }
}
