//! The worker threads, and the replacement of one that is stuck in an agent.

use std::io;
use std::time::{Duration, Instant};

use arena2048_game::agent::{ReportedNumbers, Role};
use arena2048_game::referee::Watchdog;

use super::worker::{FinishedGame, Recorder, Worker};

pub(super) struct WorkerPool {
    pub template: Worker,
    /// One for each worker.
    watchdogs: Vec<Watchdog<Recorder>>,
}

impl WorkerPool {
    pub fn start(template: Worker, jobs: usize) -> io::Result<Self> {
        let mut pool = Self {
            template,
            watchdogs: Vec::new(),
        };
        for _ in 0..jobs {
            pool.add_worker()?;
        }
        Ok(pool)
    }

    fn add_worker(&mut self) -> io::Result<()> {
        let worker = self.template.clone();
        let watchdog = Watchdog::spawn("worker", move |slot| _ = worker.work(slot))?;
        self.watchdogs.push(watchdog);
        Ok(())
    }

    /// Time in which the whole process was paused makes nobody stuck.
    pub fn excuse(&mut self, pause: Duration) {
        for watchdog in &mut self.watchdogs {
            watchdog.excuse(pause);
        }
    }

    /// Takes the game from one stuck worker, if there is one, and says which side was at fault.
    /// The worker leaves the pool, and the rest of its batch stays unplayed.
    pub fn take_stuck_game(&mut self, now: Instant) -> io::Result<Option<(Role, FinishedGame)>> {
        if self.watchdogs.iter().any(Watchdog::has_thread_ended) {
            return Err(io::Error::other("it ended in the middle of the run"));
        }
        let mut watchdogs = self.watchdogs.iter_mut().enumerate();
        let found = watchdogs.find_map(|(index, dog)| Some((index, dog.take_if_stuck(now)?)));
        let Some((index, stuck)) = found else {
            return Ok(None);
        };

        self.watchdogs.swap_remove(index);
        if stuck.is_core_free || self.watchdogs.is_empty() {
            self.add_worker()?;
        }
        // What the Player has reported is out of reach, on the stuck thread.
        let numbers = ReportedNumbers::default();
        let finished = FinishedGame::new(stuck.sheet, &numbers, &self.template.entrants);
        Ok(Some((stuck.role, finished)))
    }
}

/// Nobody waits for the threads, since any of them may be in an agent. Each ends when that returns.
impl Drop for WorkerPool {
    fn drop(&mut self) {
        self.template.entrants.stop_playing();
        self.watchdogs.iter().for_each(Watchdog::abandon_game);
        self.template.entrants.end_bots();
    }
}
