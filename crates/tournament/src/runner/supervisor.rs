//! The thread that assigns batches, records games, and watches for stuck workers.

use std::sync::Arc;
use std::time::Instant;

use arena2048_game::agent::Role;
use arena2048_game::options::Cancel;
use arena2048_game::referee::WATCH_PERIOD;
use arena2048_game::sys::PauseWatch;
use crossbeam_channel::{Receiver, Sender, unbounded};

use super::caller::Caller;
use super::code_checks::CodeChecks;
use super::deal_order::DealOrder;
use super::entrants::PreparedEntrants;
use super::error::{RunError, after_claim};
use super::progress::{Progress, Withdrawal};
use super::retries::{Decision, RetryPolicy};
use super::run::Run;
use super::schedule::{Batch, BatchTime, Schedule};
use super::worker::{FinishedGame, Worker};
use super::worker_pool::WorkerPool;
use crate::config::Plan;
use crate::report::{Games, Report};
use crate::results::{NamedGame, Pairing, RunWriter};

/// A second batch for each worker waits in the queue, so that none waits for the supervisor.
const BATCHES_PER_JOB: usize = 2;

/// The most finished games that share one check for a pause.
const GAMES_PER_PAUSE_CHECK: usize = 16;

pub(super) struct Supervisor<'a> {
    plan: &'a Plan,
    entrants: Arc<PreparedEntrants>,
    schedule: Schedule,
    pool: WorkerPool,
    batches: Sender<Batch>,
    batches_done: Receiver<(Batch, BatchTime)>,
    games: Receiver<FinishedGame>,
    /// The first of these stops the run, with its finished games saved.
    errors: Receiver<RunError>,
    /// The batches that have been assigned and are not done.
    assigned: Vec<Batch>,
    pauses: PauseWatch,
    retries: RetryPolicy,
    code_checks: CodeChecks,
    pub deal_order: Option<DealOrder>,
    pub caller: Option<Caller>,
    rules_label: String,
    writer: Option<RunWriter>,
    /// The games so far, with those of earlier runs, so that the report need not read them back.
    games_so_far: Games,
    /// The games that earlier runs saved, and those that they left to this one.
    kept: u64,
    due: u64,
    played: u64,
    withdrawals: Vec<Withdrawal>,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl<'a> Supervisor<'a> {
    pub fn new(
        plan: &'a Plan,
        entrants: PreparedEntrants,
        schedule: Schedule,
        code_checks: CodeChecks,
        writer: Option<RunWriter>,
        on_progress: &'a mut dyn FnMut(Progress),
    ) -> Result<Self, RunError> {
        let games_so_far = match &writer {
            Some(writer) => Games::read(&[writer.folder()])?,
            None => Games::of_plan(plan)?,
        };
        let entrants = Arc::new(entrants);
        let (batches, batch_receiver) = unbounded();
        let (game_sender, games) = unbounded();
        let (done_sender, batches_done) = unbounded();
        let (error_sender, errors) = unbounded();
        let worker = Worker {
            entrants: Arc::clone(&entrants),
            batches: batch_receiver,
            games: game_sender,
            batches_done: done_sender,
            errors: error_sender,
        };
        let jobs = schedule.unassigned().min(plan.jobs as u64) as usize;
        Ok(Self {
            plan,
            entrants,
            kept: schedule.saved(),
            due: schedule.unassigned(),
            schedule,
            pool: WorkerPool::start(worker, jobs).map_err(RunError::Worker)?,
            batches,
            batches_done,
            games,
            errors,
            assigned: Vec::new(),
            pauses: PauseWatch::start(),
            retries: RetryPolicy::new(plan),
            code_checks,
            deal_order: None,
            caller: None,
            rules_label: plan.rules.to_string(),
            writer,
            games_so_far,
            played: 0,
            withdrawals: Vec::new(),
            on_progress,
        })
    }

    pub fn run(mut self, cancel: &Cancel) -> Result<Run, RunError> {
        (self.on_progress)(Progress::Remaining(self.schedule.unassigned()));
        while !self.is_over() && !cancel.is_cancelled() {
            self.assign_batches();
            if let Ok((batch, time)) = self.batches_done.recv_timeout(WATCH_PERIOD) {
                self.schedule.size_batches(&batch, time);
                if let Some(done) = self.assigned.iter().position(|assigned| *assigned == batch) {
                    self.assigned.swap_remove(done);
                }
            }
            self.handle_stuck_games()?;
            self.assign_batches();
            self.record_finished_games(cancel)?;
        }
        let cancelled = cancel.is_cancelled() && !(self.is_over() && self.errors.is_empty());
        // A signal to the whole job may have ended a bot's set-up too.
        let error = self
            .errors
            .try_recv()
            .ok()
            .filter(|_| !cancel.is_cancelled());
        self.entrants.stop_playing();
        self.record_finished_games(cancel)?;
        self.check_code()?;
        // With no more batches to wait for, the workers tell their bots to quit.
        drop(self.batches);
        drop(self.pool);
        for warning in self.code_checks.finish(self.plan) {
            (self.on_progress)(Progress::Warning(&warning));
        }

        let conclude = || Report::new(self.games_so_far);
        let report = match &mut self.writer {
            Some(writer) => {
                let report = writer.finish(conclude).map_err(after_claim)?;
                // What stopped the run may keep the report from being saved too.
                if let Err(unsaved) = report.save(writer.folder()) {
                    return Err(error.unwrap_or(unsaved.into()));
                }
                report
            }
            None => conclude(),
        };
        error.map_or(Ok(()), Err)?;
        Ok(Run {
            report,
            folder: self.writer.map(|writer| writer.folder().to_owned()),
            played: self.played,
            kept: self.kept,
            unplayed: self.due - self.played,
            restarted: self.retries.discarded(),
            withdrawals: self.withdrawals,
            cancelled,
        })
    }

    fn assign_batches(&mut self) {
        while self.assigned.len() < BATCHES_PER_JOB * self.plan.jobs
            && self.errors.is_empty()
            && !self
                .assigned
                .iter()
                .any(|batch| self.caller_of(batch).is_some())
            && let Some(batch) = self.schedule.next_batch()
        {
            self.assigned.push(batch.clone());
            if let Some(caller) = self.caller_of(&batch) {
                let sent = caller.batches.send((self.pool.template.clone(), batch));
                sent.expect("the caller waits for the end of the run");
            } else {
                self.batches.send(batch).expect("the pool keeps a receiver");
            }
        }
    }

    fn caller_of(&self, batch: &Batch) -> Option<&Caller> {
        self.caller
            .as_ref()
            .filter(|caller| caller.plays(batch.pairing))
    }

    fn is_over(&self) -> bool {
        let is_all_played = self.assigned.is_empty() && self.schedule.unassigned() == 0;
        // A forfeit that is being held stands, whatever went wrong after it.
        (is_all_played || !self.errors.is_empty())
            && self.games.is_empty()
            && !self.retries.is_holding()
            && !self.code_checks.is_holding()
    }

    /// Returns a time from before the check, so that any pause until then has been noted.
    fn check_for_pause(&mut self) -> Instant {
        let before = Instant::now();
        if let Some(pause) = self.pauses.check() {
            self.retries.note_pause(pause, Instant::now());
            self.pool.excuse(pause.length);
        }
        before
    }

    fn record_finished_games(&mut self, cancel: &Cancel) -> Result<(), RunError> {
        loop {
            // Counted before the check, so that it covers any pause during these games.
            let arrived = self.games.len().min(GAMES_PER_PAUSE_CHECK);
            let now = self.check_for_pause();
            for _ in 0..arrived {
                let finished = self.games.recv().expect("nobody else takes games");
                if let Some(decision) = self.retries.receive(finished, now) {
                    self.carry_out(decision)?;
                }
            }
            if self.code_checks.is_due(Instant::now()) {
                self.check_code()?;
            }
            if arrived == 0 {
                let released = (!cancel.is_cancelled()).then(|| self.retries.release(now));
                let Some(decision) = released.flatten() else {
                    break;
                };
                self.carry_out(decision)?;
            }
        }
        Ok(self.writer.as_mut().map_or(Ok(()), RunWriter::flush)?)
    }

    fn carry_out(&mut self, decision: Decision) -> Result<(), RunError> {
        match decision {
            Decision::Keep(finished) => {
                if let Some(finished) = self.code_checks.hold(finished) {
                    self.accept(finished)?;
                }
            }
            Decision::PlayAgain(id) => self.schedule.retry(id.pairing(), id.game()),
        }
        Ok(())
    }

    fn check_code(&mut self) -> Result<(), RunError> {
        let findings = self.code_checks.check(self.plan, &self.entrants);
        for warning in &findings.warnings {
            (self.on_progress)(Progress::Warning(warning));
        }
        for decision in findings.decisions {
            match decision {
                Decision::Keep(finished) => self.accept(finished)?,
                again => self.carry_out(again)?,
            }
        }
        for (pairing, withdrawal) in findings.withdrawals {
            self.withdraw(pairing, withdrawal);
        }
        Ok(())
    }

    fn accept(&mut self, finished: FinishedGame) -> Result<(), RunError> {
        let Some(deal_order) = &mut self.deal_order else {
            return self.record(finished);
        };
        deal_order.hold(finished);
        while let Some(deal) = self.deal_order.as_mut().and_then(DealOrder::next_deal) {
            deal.into_iter().try_for_each(|game| self.record(game))?;
        }
        Ok(())
    }

    fn record(&mut self, finished: FinishedGame) -> Result<(), RunError> {
        let (pairing, record) = (finished.pairing, &finished.record);
        let [player, computer] =
            Role::BOTH.map(|role| &self.plan.entrants(role)[pairing.index(role)]);
        let row = NamedGame {
            player: player.name(),
            computer: computer.name(),
            rules: &self.rules_label,
            record,
        };
        if let Some((writer, encoded)) = self.writer.as_mut().zip(finished.encoded) {
            writer.add_game(encoded).map_err(after_claim)?;
        }
        self.games_so_far.add_played(pairing, row);
        self.played += 1;
        (self.on_progress)(Progress::Played {
            player,
            computer,
            record,
        });
        Ok(())
    }

    fn handle_stuck_games(&mut self) -> Result<(), RunError> {
        let now = self.entrants.clock.now();
        self.check_for_pause();
        while let Some((role, finished)) =
            self.pool.take_stuck_game(now).map_err(RunError::Worker)?
        {
            let (pairing, game) = (finished.pairing, finished.record.deal().game());
            let reason = format!("game {game}, {}", finished.record.detail());
            self.carry_out(Decision::Keep(finished))?;
            let is_lost =
                |batch: &mut Batch| batch.pairing == pairing && batch.games.contains(&game);
            let lost: Vec<_> = self.assigned.extract_if(.., is_lost).collect();

            let is_first_time = !self.entrants.is_isolated(pairing, role);
            if self.entrants.isolate(pairing, role) {
                let games = lost.iter().flat_map(|batch| &batch.games);
                for &later in games.filter(|&&later| later > game) {
                    self.schedule.retry(pairing, later);
                }
                if is_first_time {
                    let entrant = &self.plan.entrants(role)[pairing.index(role)];
                    self.code_checks
                        .note_isolation(pairing.index(role), entrant);
                    (self.on_progress)(Progress::Isolated(entrant));
                }
            } else {
                let withdrawal = Withdrawal {
                    role,
                    name: self.entrants.name(pairing, role).to_owned(),
                    reason,
                    changed_file: None,
                };
                self.withdraw(pairing, withdrawal);
            }
        }
        Ok(())
    }

    /// Takes an entrant of `pairing` out of all its pairings, unless it is out already.
    fn withdraw(&mut self, pairing: Pairing, withdrawal: Withdrawal) {
        if !self.entrants.withdraw(pairing, withdrawal.role) {
            return;
        }
        (self.on_progress)(Progress::Withdrawn(&withdrawal));
        self.withdrawals.push(withdrawal);

        self.schedule
            .retain(|pairing| self.entrants.is_playing(pairing));
        let live = self
            .assigned
            .iter()
            .filter(|batch| self.entrants.is_playing(batch.pairing));
        let remaining = self.schedule.unassigned() + live.map(Batch::len).sum::<u64>();
        (self.on_progress)(Progress::Remaining(remaining));
    }
}
