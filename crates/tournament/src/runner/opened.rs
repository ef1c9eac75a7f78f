//! Before the first game: preparing the entrants, and repairing what an earlier run left.

use std::path::Path;
use std::{panic, thread};

use arena2048_game::agent::Role;
use arena2048_game::options::Cancel;
use arena2048_game::referee::{STACK_BYTES, WATCH_PERIOD};
use arena2048_game::sys::Clock;
use crossbeam_channel::{RecvTimeoutError, unbounded};

use super::batch_player::BatchPlayer;
use super::caller::Caller;
use super::code_checks::CodeChecks;
use super::deal_order::DealOrder;
use super::entrants::PreparedEntrants;
use super::error::{RunError, after_claim};
use super::progress::Progress;
use super::run::Run;
use super::schedule::Schedule;
use super::supervisor::Supervisor;
use crate::config::{Plan, RunFile, Shard};
use crate::results::{Destination, GameSet, ResumedRun, RunFolder, RunWriter};

/// A tournament whose plan is final and whose folder is claimed. Nothing is prepared or written yet.
pub struct Opened {
    pub(super) plan: Plan,
    pub(super) destination: Option<Destination>,
    pub(super) is_deal_by_deal: bool,
    pub(super) batch_size: Option<u64>,
    pub(super) cancel: Cancel,
    pub(super) clock: Clock,
    pub(super) folder: Option<RunFolder>,
    pub(super) resumed: Option<ResumedRun>,
    pub(super) run_file: RunFile,
}

impl Opened {
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn shard(&self) -> Shard {
        self.run_file.shard
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(RunFolder::path)
    }

    /// The games of all pairings in this shard.
    pub fn planned(&self) -> u64 {
        let plan = self.plan();
        plan.total_games() / plan.games * self.run_file.shard.len(plan.games)
    }

    /// How many of them are saved, if a run is resumed.
    pub fn saved(&self) -> Option<u64> {
        self.resumed.as_ref().map(|resumed| resumed.saved.len())
    }

    pub fn play(self, on_progress: &mut (dyn FnMut(Progress) + Send)) -> Result<Run, RunError> {
        self.supervise(None, on_progress)
    }

    /// Like [`play`](Self::play), but on another thread. This one plays `players`, each given with
    /// its number among the plan's, and calls `when_free` whenever it is free.
    pub fn play_with(
        self,
        players: &mut [(usize, Box<dyn BatchPlayer + Send>)],
        when_free: &mut dyn FnMut(),
        on_progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Run, RunError> {
        let (batches, received) = unbounded();
        let numbers = Vec::from_iter(players.iter().map(|(number, _)| *number));
        let caller = Caller {
            players: numbers,
            batches,
        };
        thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let supervisor =
                builder.spawn_scoped(scope, || self.supervise(Some(caller), on_progress));
            let supervisor = supervisor.map_err(RunError::Worker)?;
            loop {
                match received.recv_timeout(WATCH_PERIOD) {
                    Ok((worker, batch)) => {
                        let own = batch.pairing.index(Role::Player);
                        let found = players.iter_mut().find(|(number, _)| *number == own);
                        let (_, player) = found.expect("only their batches are sent");
                        worker.play_at_once(batch, player.as_mut(), when_free);
                    }
                    Err(RecvTimeoutError::Timeout) => when_free(),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            supervisor
                .join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    }

    fn supervise(
        self,
        caller: Option<Caller>,
        on_progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Run, RunError> {
        let (mut plan, cancel) = (self.plan, self.cancel);
        let path = self.folder.as_ref().map(RunFolder::path);
        plan.process_context
            .secrets
            .extend(path.map(Path::to_owned));
        // Other runs may yet be saved beside this one.
        if let Some(Destination::Numbered(parent)) = self.destination {
            plan.process_context.secrets.push(parent);
        }
        let mut code_checks = CodeChecks::new(&plan);
        let mut entrants = PreparedEntrants::prepare(&mut plan, self.clock, &cancel, on_progress)?;
        path.inspect(|folder| entrants.save_in(folder, &plan));

        let mut saved = GameSet::default();
        if let Some((resumed, folder)) = self.resumed.zip(self.folder.as_ref()) {
            if let Some(folder) = &resumed.repair(folder).map_err(after_claim)? {
                on_progress(Progress::SetAside {
                    games: resumed.rows_to_set_aside(),
                    folder,
                });
            }
            saved = resumed.saved;
        }
        let counts = Role::BOTH.map(|role| plan.entrants(role).len());
        let is_for_caller = |pairing| caller.as_ref().is_some_and(|caller| caller.plays(pairing));
        let mut schedule = Schedule::new(
            counts,
            plan.games,
            self.run_file.shard,
            saved,
            is_for_caller,
        );
        schedule.fixed_batch_size = self.batch_size;
        let writer = self
            .folder
            .map(|folder| RunWriter::open(folder, self.run_file.clone(), &plan))
            .transpose()
            .map_err(after_claim)?;
        if let Some(writer) = &writer {
            code_checks.keep_code(&plan, &self.run_file, writer.folder())?;
        }
        let mut supervisor =
            Supervisor::new(&plan, entrants, schedule, code_checks, writer, on_progress)?;
        supervisor.caller = caller;
        supervisor.deal_order = self
            .is_deal_by_deal
            .then(|| DealOrder::new(counts.iter().product(), cancel.clone()));
        supervisor.run(&cancel)
    }
}
