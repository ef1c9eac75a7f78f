//! Playing one side's steps of a live game on a watched thread, so that a view outlives an agent
//! that never returns.

use std::io;
use std::time::{Duration, Instant};

use arena2048_game::referee::{
    Fault, Offence, Outcome, RefereeError, Scoresheet, Seat, SteppedGame, WATCH_PERIOD, Watchdog,
};
use arena2048_game::sys::{Clock, PauseWatch, SystemError};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use super::contestant::Contestant;
use super::frame::Frame;
use super::transcript::Transcript;

/// How long dropping a seat waits for its agent to be dropped, or its process to quit.
const QUIT_TIME: Duration = Duration::from_secs(2);

type Steps = Box<dyn FnOnce(&mut SteppedGame<Frame>, &mut dyn Seat) + Send>;

/// A contestant's seat in one game. Each side has its own thread, so that a person's game keeps its
/// Computer when the Player that gives hints gets stuck.
pub(super) struct LiveSeat {
    contestant: Contestant,
    /// `None` if the agent is stuck, or the thread failed.
    thread: Option<SeatThread>,
}

struct SeatThread {
    watchdog: Watchdog<Frame>,
    requests: Sender<(Scoresheet<Frame>, Steps)>,
    /// Disconnects once the seat has been dropped.
    results: Receiver<Scoresheet<Frame>>,
}

impl LiveSeat {
    /// Gets `contestant` ready for the game on `sheet`, which stops if that fails. What the
    /// agent prints goes to `transcript`.
    pub fn start(
        contestant: &Contestant,
        sheet: &mut Scoresheet<Frame>,
        transcript: &Transcript,
    ) -> Self {
        let role = contestant.role();
        let thread = if contestant.is_stuck() {
            let fault = Fault::new(Offence::Timeout, "got stuck earlier, and plays no more");
            sheet.forfeit_at_start(role, fault);
            None
        } else {
            let spawned = SeatThread::spawn(contestant, transcript);
            let abandon = |error| sheet.abandon(role, RefereeError::new(error));
            spawned.map_err(abandon).ok()
        };
        let contestant = contestant.clone();
        let mut seat = Self { contestant, thread };
        seat.run(sheet, move |game, seat| game.start(role, seat));
        seat
    }

    pub fn is_for(&self, contestant: &Contestant) -> bool {
        self.contestant.is(contestant)
    }

    /// Makes `steps` on the seat's thread, and updates `sheet`. `None` if they did not finish, and
    /// then the game has stopped.
    pub fn run<T: Send + 'static>(
        &mut self,
        sheet: &mut Scoresheet<Frame>,
        steps: impl FnOnce(&mut SteppedGame<Frame>, &mut dyn Seat) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, output) = bounded(1);
        self.run_boxed(
            sheet,
            Box::new(move |game, seat| _ = sender.send(steps(game, seat))),
        )?;
        output.try_recv().ok()
    }

    fn run_boxed(&mut self, sheet: &mut Scoresheet<Frame>, steps: Steps) -> Option<()> {
        let mut thread = self.thread.take()?;
        // If the thread has ended, `results` says so too.
        let _ = thread.requests.send((sheet.clone(), steps));
        // It takes system calls to set up, so quick steps do without it.
        let mut pauses = None;
        loop {
            match thread.results.recv_timeout(WATCH_PERIOD) {
                Ok(stepped) => {
                    (*sheet, self.thread) = (stepped, Some(thread));
                    return Some(());
                }
                Err(RecvTimeoutError::Disconnected) => {
                    if sheet.outcome().is_none() {
                        let error = RefereeError::new(io::Error::other("its thread has ended"));
                        sheet.abandon(self.contestant.role(), error);
                    }
                    return None;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let now = Instant::now();
            if let Some(pause) = pauses.get_or_insert_with(PauseWatch::start).check() {
                thread.watchdog.excuse(pause.length);
            }
            if let Some(stuck) = thread.watchdog.take_if_stuck(now) {
                self.contestant.mark_stuck();
                *sheet = stuck.sheet;
                return None;
            }
        }
    }

    pub fn end_if_over(self, sheet: &mut Scoresheet<Frame>) {
        if let Some(outcome) = sheet.outcome() {
            self.end(sheet, outcome);
        }
    }

    /// Tells the agent how the game on `sheet` ended. A view waits only briefly for that, even with
    /// no time limits. A forfeit that does not stand is taken back.
    pub fn end(mut self, sheet: &mut Scoresheet<Frame>, outcome: Outcome) {
        let (role, mut ended) = (self.contestant.role(), sheet.clone());
        self.run(&mut ended, move |game, seat| {
            game.end(role, seat, outcome, Some(QUIT_TIME))
        });
        if ended.abandoned().is_some() {
            *sheet = ended;
        }
    }
}

impl Drop for LiveSeat {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            drop(thread.requests);
            let _ = thread.results.recv_timeout(QUIT_TIME);
        }
    }
}

impl SeatThread {
    fn spawn(contestant: &Contestant, transcript: &Transcript) -> Result<Self, SystemError> {
        let (requests, waiting) = unbounded::<(_, Steps)>();
        let (done, results) = unbounded();
        let (settings, make_seat) = (contestant.settings(), contestant.seat_maker());
        let listener = Box::new(transcript.listener(contestant.role()));
        let watchdog = Watchdog::spawn("seat", move |slot| {
            let mut seat = make_seat(&Clock::System);
            seat.listen(listener);
            for (sheet, steps) in waiting {
                let mut game = SteppedGame::new(&settings, sheet, slot);
                steps(&mut game, seat.as_mut());
                if let Some(sheet) = game.into_sheet() {
                    let _ = done.send(sheet);
                }
            }
            // The view waits for `done` to go, and takes that to mean that the seat is gone too.
            drop(seat);
            drop(done);
        });
        Ok(Self {
            watchdog: watchdog?,
            requests,
            results,
        })
    }
}
