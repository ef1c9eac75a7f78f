//! The prepared entrants, which every worker shares.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use arena2048_game::agent::Role;
use arena2048_game::options::{Cancel, Preparation, Venue};
use arena2048_game::random::Deal;
use arena2048_game::referee::{GameManager, Listener, Seat, catch_panic};
use arena2048_game::rules::Rules;
use arena2048_game::sys::Clock;

use super::schedule::Pairing;
use super::{Progress, RunError};
use crate::bots::EXIT_TIME;
use crate::config::{Entrant, Plan};
use crate::kinds::{Recipe, SeatMaker};
use crate::results::{Encoder, Log, Tape};

pub(super) struct Field {
    /// By [`Role`].
    sides: [Vec<Contender>; 2],
    rules: Rules,
    seed: u64,
    pub blank_tape: Option<Tape>,
    /// `None` unless the games are saved.
    pub encoder: Option<Encoder>,
    pub clock: Clock,
    venue: Venue,
    closed: AtomicBool,
}

struct Contender {
    entrant: Entrant,
    make_seat: SeatMaker,
    /// Takes over from `make_seat` once the entrant has hung.
    make_process: OnceLock<SeatMaker>,
    log: Option<Log>,
    withdrawn: AtomicBool,
}

impl Field {
    pub fn prepare(
        plan: &mut Plan,
        clock: Clock,
        cancel: &Cancel,
        on_progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Self, RunError> {
        let mut sides = [Vec::new(), Vec::new()];
        for (role, recipes) in Role::BOTH
            .into_iter()
            .zip(std::mem::take(&mut plan.recipes))
        {
            for (entrant, recipe) in plan.entrants(role).iter().zip(recipes) {
                sides[role as usize].push(Contender {
                    make_seat: prepare(entrant, recipe, plan, cancel, on_progress)?,
                    entrant: entrant.clone(),
                    make_process: OnceLock::new(),
                    log: None,
                    withdrawn: AtomicBool::new(false),
                });
            }
        }
        Ok(Self {
            sides,
            rules: plan.rules.clone(),
            seed: plan.seed,
            blank_tape: Tape::for_plan(plan),
            encoder: None,
            clock,
            venue: plan.venue.clone(),
            closed: AtomicBool::new(false),
        })
    }

    /// Has each game encoded for the run's files, and what each entrant prints saved in `folder`.
    pub fn save_in(&mut self, folder: &Path, plan: &Plan) {
        self.encoder = Some(Encoder::new(plan));
        for Contender { entrant, log, .. } in self.sides.iter_mut().flatten() {
            *log = Some(Log::new(folder, entrant.role, &entrant.name));
        }
    }

    fn contender(&self, pairing: Pairing, role: Role) -> &Contender {
        &self.sides[role as usize][pairing.index(role)]
    }

    pub fn deal(&self, game: u64) -> Deal {
        Deal::new(self.seed, game)
    }

    pub fn manager(&self, pairing: Pairing) -> GameManager {
        let [player, computer] = Role::BOTH.map(|role| &self.contender(pairing, role).entrant);
        GameManager::new(self.rules.clone())
            .time_for(Role::Player, player.time)
            .time_for(Role::Computer, computer.time)
            .picks_value(computer.picks_value)
    }

    pub fn seat(&self, pairing: Pairing, role: Role) -> Box<dyn Seat> {
        let contender = self.contender(pairing, role);
        contender.make_process.get().unwrap_or(&contender.make_seat)(&self.clock)
    }

    pub fn listener(&self, pairing: Pairing, role: Role) -> Option<Box<dyn Listener>> {
        let other = Role::BOTH[1 - role as usize];
        let has_several = self.sides[other as usize].len() > 1;
        let opponent = has_several.then(|| self.contender(pairing, other).entrant.name());
        Some(
            self.contender(pairing, role)
                .log
                .as_ref()?
                .listener(opponent),
        )
    }

    /// Has a compiled-in entrant play on in a process, where a hang costs only its turn. Returns
    /// whether that can be done.
    pub fn move_into_process(&self, pairing: Pairing, role: Role) -> bool {
        let contender = self.contender(pairing, role);
        let isolated = contender.entrant.isolated.as_ref();
        let make = isolated.and_then(|isolated| isolated.seats(&self.venue).ok());
        make.map(|make| contender.make_process.get_or_init(|| make))
            .is_some()
    }

    pub fn is_moved(&self, pairing: Pairing, role: Role) -> bool {
        self.contender(pairing, role).make_process.get().is_some()
    }

    /// Whether the pairing should play another game.
    pub fn is_playing(&self, pairing: Pairing) -> bool {
        let is_out = |role| {
            self.contender(pairing, role)
                .withdrawn
                .load(Ordering::Relaxed)
        };
        !self.closed.load(Ordering::Relaxed) && !Role::BOTH.into_iter().any(is_out)
    }

    /// Returns whether the entrant was still in.
    pub fn withdraw(&self, pairing: Pairing, role: Role) -> bool {
        !self
            .contender(pairing, role)
            .withdrawn
            .swap(true, Ordering::Relaxed)
    }

    /// Stops every pairing.
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
    }

    /// Returns once every bot has quit or been killed, and its log is complete.
    pub fn clear(&self) {
        self.venue.children.dismiss(EXIT_TIME);
        let logs = self
            .sides
            .iter()
            .flatten()
            .flat_map(|contender| &contender.log);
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
        plan.recipes[side].truncate(usize::from(side == role));
    }
    let mut field = Field::prepare(&mut plan, Clock::System, cancel, on_progress)?;
    let first = field.sides[role as usize].remove(0);
    Ok((first.entrant, first.make_seat))
}

fn prepare(
    entrant: &Entrant,
    recipe: Recipe,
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
    let preparation = Preparation::new(&plan.rules, &plan.venue, cancel, &report);
    let prepared = catch_panic(|| recipe(&preparation.picking_values(entrant.picks_value)));
    if cancel.is_cancelled() {
        return Err(RunError::Cancelled);
    }
    let prepared = prepared.and_then(|result| result.map_err(|error| error.to_string()));
    prepared.map_err(|reason| RunError::Prepare {
        role: entrant.role,
        name: entrant.name.clone(),
        reason,
    })
}
