//! The prepared entrants, which every worker shares.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock};

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::{Cancel, Preparation, ProcessContext};
use arena2048_game::random::Deal;
use arena2048_game::referee::{GameSettings, Listener, Seat, catch_panic};
use arena2048_game::rules::Rules;
use arena2048_game::sys::{self, Clock};

use super::error::RunError;
use super::progress::Progress;
use crate::bots::EXIT_TIME;
use crate::config::{Entrant, Plan};
use crate::kinds::{Preparer, SeatMaker};
use crate::results::{Encoder, Log, Pairing, StepWriter};

pub(super) struct PreparedEntrants {
    sides: ByRole<Vec<PreparedEntrant>>,
    rules: Rules,
    seed: u64,
    pub empty_steps: Option<StepWriter>,
    /// `None` unless the games are saved.
    pub encoder: Option<Encoder>,
    pub clock: Clock,
    process_context: ProcessContext,
    is_stopped: AtomicBool,
}

struct PreparedEntrant {
    entrant: Entrant,
    make_seat: SeatMaker,
    /// Takes over from `make_seat` once the entrant has been stuck.
    make_process: OnceLock<SeatMaker>,
    log: Option<Log>,
    withdrawn: AtomicBool,
    /// How often its seats have been given up for new ones.
    restarts: AtomicU32,
}

impl PreparedEntrants {
    pub fn prepare(
        plan: &mut Plan,
        clock: Clock,
        cancel: &Cancel,
        on_progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Self, RunError> {
        sys::raise_limits();
        let mut sides = ByRole::<Vec<_>>::default();
        for (role, preparers) in Role::BOTH
            .into_iter()
            .zip(std::mem::take(&mut plan.preparers))
        {
            for (entrant, preparer) in plan.entrants(role).iter().zip(preparers) {
                sides[role].push(PreparedEntrant {
                    make_seat: prepare(entrant, preparer, plan, cancel, on_progress)?,
                    entrant: entrant.clone(),
                    make_process: OnceLock::new(),
                    log: None,
                    withdrawn: AtomicBool::new(false),
                    restarts: AtomicU32::new(0),
                });
            }
        }
        Ok(Self {
            sides,
            rules: plan.rules.clone(),
            seed: plan.seed,
            empty_steps: StepWriter::for_plan(plan),
            encoder: None,
            clock,
            process_context: plan.process_context.clone(),
            is_stopped: AtomicBool::new(false),
        })
    }

    /// Has each game encoded for the run's files, and what each entrant prints saved in `folder`.
    pub fn save_in(&mut self, folder: &Path, plan: &Plan) {
        self.encoder = Some(Encoder::new(plan));
        for PreparedEntrant { entrant, log, .. } in
            self.sides.player.iter_mut().chain(&mut self.sides.computer)
        {
            *log = Some(Log::new(folder, entrant.role, &entrant.name));
        }
    }

    fn prepared(&self, pairing: Pairing, role: Role) -> &PreparedEntrant {
        &self.sides[role][pairing.index(role)]
    }

    pub fn name(&self, pairing: Pairing, role: Role) -> &str {
        self.prepared(pairing, role).entrant.name()
    }

    pub fn deal(&self, game: u64) -> Deal {
        Deal::new(self.seed, game)
    }

    pub fn settings(&self, pairing: Pairing) -> GameSettings {
        let entrants = ByRole::from_fn(|role| &self.prepared(pairing, role).entrant);
        GameSettings {
            rules: self.rules.clone(),
            time: entrants.map(|entrant| entrant.time),
            picks_value: entrants.computer.picks_value,
        }
    }

    pub fn seat(&self, pairing: Pairing, role: Role) -> Box<dyn Seat> {
        let prepared = self.prepared(pairing, role);
        prepared.make_process.get().unwrap_or(&prepared.make_seat)(&self.clock)
    }

    pub fn listener(&self, pairing: Pairing, role: Role) -> Option<Box<dyn Listener>> {
        let other = match role {
            Role::Player => Role::Computer,
            Role::Computer => Role::Player,
        };
        let has_several = self.sides[other].len() > 1;
        let opponent = has_several.then(|| self.name(pairing, other));
        Some(
            self.prepared(pairing, role)
                .log
                .as_ref()?
                .listener(opponent),
        )
    }

    /// Moves a compiled-in entrant into a process, where a hang costs only its turn. Returns
    /// whether that can be done.
    pub fn isolate(&self, pairing: Pairing, role: Role) -> bool {
        let prepared = self.prepared(pairing, role);
        let isolated = prepared.entrant.isolated.as_ref();
        let make = isolated.and_then(|isolated| isolated.seats(&self.process_context).ok());
        make.map(|make| prepared.make_process.get_or_init(|| make))
            .is_some()
    }

    pub fn has_process(&self, pairing: Pairing, role: Role) -> bool {
        self.prepared(pairing, role).entrant.has_process
    }

    pub fn is_isolated(&self, pairing: Pairing, role: Role) -> bool {
        self.prepared(pairing, role).make_process.get().is_some()
    }

    /// Has every worker make a new seat for the entrant, and so a new process, for its next game.
    pub fn restart(&self, pairing: Pairing, role: Role) {
        (self.prepared(pairing, role).restarts).fetch_add(1, Ordering::Release);
    }

    pub fn restarts(&self, pairing: Pairing) -> ByRole<u32> {
        ByRole::from_fn(|role| {
            self.prepared(pairing, role)
                .restarts
                .load(Ordering::Acquire)
        })
    }

    /// Whether the pairing should play another game.
    pub fn is_playing(&self, pairing: Pairing) -> bool {
        let is_out = |role| {
            self.prepared(pairing, role)
                .withdrawn
                .load(Ordering::Relaxed)
        };
        !self.is_stopped.load(Ordering::Relaxed) && !Role::BOTH.into_iter().any(is_out)
    }

    /// Returns whether the entrant was still in.
    pub fn withdraw(&self, pairing: Pairing, role: Role) -> bool {
        !self
            .prepared(pairing, role)
            .withdrawn
            .swap(true, Ordering::Relaxed)
    }

    pub fn stop_playing(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Returns once every bot has quit or been killed, and its log is complete.
    pub fn end_bots(&self) {
        self.process_context.children.dismiss(EXIT_TIME);
        let everyone = self.sides.player.iter().chain(&self.sides.computer);
        let logs = everyone.flat_map(|prepared| &prepared.log);
        logs.for_each(Log::finish);
    }
}

/// Prepares the first entrant of one side and nobody else, for games outside a tournament.
pub fn prepare_first(
    mut plan: Plan,
    role: Role,
    cancel: &Cancel,
    on_progress: &mut (dyn FnMut(Progress) + Send),
) -> Result<(Entrant, SeatMaker), RunError> {
    for side in Role::BOTH {
        plan.preparers[side].truncate(usize::from(side == role));
    }
    let mut entrants = PreparedEntrants::prepare(&mut plan, Clock::System, cancel, on_progress)?;
    let first = entrants.sides[role].remove(0);
    Ok((first.entrant, first.make_seat))
}

fn prepare(
    entrant: &Entrant,
    preparer: Preparer,
    plan: &Plan,
    cancel: &Cancel,
    on_progress: &mut (dyn FnMut(Progress) + Send),
) -> Result<SeatMaker, RunError> {
    // A preparation may report from several threads.
    let on_progress = Mutex::new(on_progress);
    let report = |share| {
        if let Ok(mut on_progress) = on_progress.lock() {
            on_progress(Progress::Preparing { entrant, share });
        }
    };
    report(0.0);
    let preparation = Preparation::new(&plan.rules, &plan.process_context, cancel, &report);
    let prepared = catch_panic(|| preparer(&preparation.picking_values(entrant.picks_value)));
    if cancel.is_cancelled() {
        return Err(RunError::Cancelled);
    }
    let prepared = prepared.unwrap_or_else(|panic| Err(panic));
    prepared.map_err(|error| RunError::Prepare {
        role: entrant.role,
        name: entrant.name.clone(),
        reason: error.to_string(),
    })
}
