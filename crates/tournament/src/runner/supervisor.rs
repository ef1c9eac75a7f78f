//! The calling thread's part: hand out batches, write down games, and look out for stuck workers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arena2048_game::agent::Role;
use arena2048_game::options::Cancel;
use arena2048_game::sys::PauseWatch;
use crossbeam_channel::{Receiver, Sender, unbounded};

use super::crew::Crew;
use super::field::Field;
use super::in_order::InOrder;
use super::opening::late_failure;
use super::schedule::{Batch, Cost, Schedule};
use super::umpire::{Ruling, Umpire};
use super::worker::{Finished, Worker};
use super::{Progress, Run, RunError, Withdrawal};
use crate::config::Plan;
use crate::report::{Games, Report};
use crate::results::{GameRow, RunWriter};

/// The longest that the supervisor sleeps.
const TICK: Duration = Duration::from_millis(50);

/// A second batch for each worker waits in the queue, so that none waits for the supervisor.
const BATCHES_PER_JOB: usize = 2;

/// The most finished games that share one look for a pause.
const GAMES_PER_LOOK: usize = 16;

pub(super) struct Supervisor<'a> {
    plan: &'a Plan,
    field: Arc<Field>,
    schedule: Schedule,
    crew: Crew,
    batches: Sender<Batch>,
    batches_done: Receiver<(Batch, Cost)>,
    games: Receiver<Finished>,
    /// The batches that have been dealt and are not done.
    dealt: Vec<Batch>,
    pauses: PauseWatch,
    umpire: Umpire,
    pub in_order: Option<InOrder>,
    rules_label: String,
    writer: Option<RunWriter>,
    /// The games so far, with those of earlier runs, so that the report need not read them back.
    tally: Games,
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
        field: Field,
        schedule: Schedule,
        writer: Option<RunWriter>,
        on_progress: &'a mut dyn FnMut(Progress),
    ) -> Result<Self, RunError> {
        let tally = match &writer {
            Some(writer) => Games::read(&[writer.folder()])?,
            None => Games::of_plan(plan)?,
        };
        let field = Arc::new(field);
        let (batches, batch_receiver) = unbounded();
        let (game_sender, games) = unbounded();
        let (done_sender, batches_done) = unbounded();
        let worker = Worker {
            field: Arc::clone(&field),
            batches: batch_receiver,
            games: game_sender,
            batches_done: done_sender,
        };
        let jobs = schedule.undealt().min(plan.jobs as u64) as usize;
        Ok(Self {
            plan,
            field,
            kept: schedule.saved(),
            due: schedule.undealt(),
            schedule,
            crew: Crew::start(worker, jobs).map_err(RunError::Worker)?,
            batches,
            batches_done,
            games,
            dealt: Vec::new(),
            pauses: PauseWatch::start(),
            umpire: Umpire::new(plan),
            in_order: None,
            rules_label: plan.rules.to_string(),
            writer,
            tally,
            played: 0,
            withdrawals: Vec::new(),
            on_progress,
        })
    }

    pub fn run(mut self, cancel: &Cancel) -> Result<Run, RunError> {
        (self.on_progress)(Progress::Remaining(self.schedule.undealt()));
        while !self.is_over() && !cancel.is_cancelled() {
            self.deal();
            if let Ok((batch, cost)) = self.batches_done.recv_timeout(TICK) {
                self.schedule.learn(&batch, cost);
                if let Some(done) = self.dealt.iter().position(|dealt| *dealt == batch) {
                    self.dealt.swap_remove(done);
                }
            }
            self.rescue_stuck_games()?;
            self.deal();
            self.record_finished_games(cancel)?;
        }
        let cancelled = !self.is_over();
        self.field.close();
        self.record_finished_games(cancel)?;
        // With no more batches to wait for, the workers tell their bots to quit.
        drop(self.batches);
        drop(self.crew);

        let conclude = || Report::new(self.tally);
        let report = match &mut self.writer {
            Some(writer) => {
                let report = writer.finish(conclude).map_err(late_failure)?;
                report.save(writer.folder())?;
                report
            }
            None => conclude(),
        };
        Ok(Run {
            report,
            folder: self.writer.map(|writer| writer.folder().to_owned()),
            played: self.played,
            kept: self.kept,
            unplayed: self.due - self.played,
            played_in_vain: self.umpire.played_in_vain(),
            withdrawals: self.withdrawals,
            cancelled,
        })
    }

    fn deal(&mut self) {
        while self.dealt.len() < BATCHES_PER_JOB * self.plan.jobs
            && let Some(batch) = self.schedule.next_batch()
        {
            self.dealt.push(batch.clone());
            self.batches.send(batch).expect("the crew keeps a receiver");
        }
    }

    fn is_over(&self) -> bool {
        self.dealt.is_empty() && !self.umpire.is_holding() && self.schedule.undealt() == 0
    }

    /// Returns a time from before the look, so that any pause until then has been noted.
    fn look_for_pause(&mut self) -> Instant {
        let before = Instant::now();
        if let Some(pause) = self.pauses.look() {
            self.umpire.note(pause, Instant::now());
            self.crew.excuse(pause.length);
        }
        before
    }

    fn record_finished_games(&mut self, cancel: &Cancel) -> Result<(), RunError> {
        loop {
            // Counted before the look, which then knows of any pause in them.
            let arrived = self.games.len().min(GAMES_PER_LOOK);
            let now = self.look_for_pause();
            for _ in 0..arrived {
                let finished = self.games.recv().expect("nobody else takes games");
                if let Some(ruling) = self.umpire.receive(finished, now) {
                    self.follow(ruling)?;
                }
            }
            if arrived == 0 {
                let released = (!cancel.is_cancelled()).then(|| self.umpire.release(now));
                let Some(ruling) = released.flatten() else {
                    break;
                };
                self.follow(ruling)?;
            }
        }
        Ok(self.writer.as_mut().map_or(Ok(()), RunWriter::flush)?)
    }

    fn follow(&mut self, ruling: Ruling) -> Result<(), RunError> {
        match ruling {
            Ruling::Stands(finished) => self.accept(finished)?,
            Ruling::PlayAgain(id) => self.schedule.deal_again(id.pairing(), id.game()),
        }
        Ok(())
    }

    fn accept(&mut self, finished: Finished) -> Result<(), RunError> {
        let Some(in_order) = &mut self.in_order else {
            return self.record(finished);
        };
        in_order.hold(finished);
        while let Some(deal) = self.in_order.as_mut().and_then(InOrder::next_deal) {
            deal.into_iter().try_for_each(|game| self.record(game))?;
        }
        Ok(())
    }

    fn record(&mut self, finished: Finished) -> Result<(), RunError> {
        let (pairing, record) = (finished.pairing, &finished.record);
        let [player, computer] =
            Role::BOTH.map(|role| &self.plan.entrants(role)[pairing.index(role)]);
        let row = GameRow {
            player: player.name(),
            computer: computer.name(),
            rules: &self.rules_label,
            record,
        };
        if let Some((writer, encoded)) = self.writer.as_mut().zip(finished.encoded) {
            writer.add_game(encoded)?;
        }
        self.tally.add_played(pairing, row);
        self.played += 1;
        (self.on_progress)(Progress::Played {
            player,
            computer,
            record,
        });
        Ok(())
    }

    fn rescue_stuck_games(&mut self) -> Result<(), RunError> {
        let now = self.field.clock.now();
        self.look_for_pause();
        while let Some((role, finished)) = self.crew.rescue(now).map_err(RunError::Worker)? {
            let (pairing, game) = (finished.pairing, finished.record.deal().game());
            let reason = format!("game {game}, {}", finished.record.detail());
            self.accept(finished)?;
            let is_lost =
                |batch: &mut Batch| batch.pairing == pairing && batch.games.contains(&game);
            let lost: Vec<_> = self.dealt.extract_if(.., is_lost).collect();

            let is_news = !self.field.is_moved(pairing, role);
            if self.field.move_into_process(pairing, role) {
                let games = lost.iter().flat_map(|batch| &batch.games);
                for &later in games.filter(|&&later| later > game) {
                    self.schedule.deal_again(pairing, later);
                }
                if is_news {
                    let entrant = &self.plan.entrants(role)[pairing.index(role)];
                    (self.on_progress)(Progress::Isolated(entrant));
                }
            } else if self.field.withdraw(pairing, role) {
                let withdrawal = Withdrawal {
                    role,
                    name: self.plan.entrants(role)[pairing.index(role)].name.clone(),
                    reason,
                };
                (self.on_progress)(Progress::Withdrawn(&withdrawal));
                self.withdrawals.push(withdrawal);

                self.schedule
                    .retain(|pairing| self.field.is_playing(pairing));
                let live = self
                    .dealt
                    .iter()
                    .filter(|batch| self.field.is_playing(batch.pairing));
                let remaining = self.schedule.undealt() + live.map(Batch::len).sum::<u64>();
                (self.on_progress)(Progress::Remaining(remaining));
            }
        }
        Ok(())
    }
}
