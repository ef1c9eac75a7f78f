//! The game loop: start the seats, ask the side to move, judge its answer, and end the seats.

use std::borrow::Cow;
use std::time::Duration;

use super::fault::{Fault, SeatError};
use super::observer::Observer;
use super::outcome::{Offence, Outcome};
use super::scoresheet::Scoresheet;
use super::seat::{Answer, Reply, Seat};
use super::settings::GameSettings;
use super::slot::{CallKind, Slot, SlotLock};
use super::time_limits::TimeControl;
use crate::agent::{Analysis, ByRole, Placement, Question, Role};

/// A game that is being refereed. A tournament plays it to the end; a live view and `check` make a
/// few steps at a time, and keep the [`Scoresheet`] in between.
///
/// A fault is recorded on the scoresheet as a forfeit, and the referee's own trouble as an
/// abandoned game. Once a watchdog has taken the scoresheet, no side is to move, and every step
/// does nothing.
pub struct SteppedGame<'a, O> {
    settings: &'a GameSettings,
    /// The wall time that a turn may take. It is worked out once, to save time at each move.
    wall_limits: ByRole<Option<Duration>>,
    slot: SlotLock<'a, O>,
}

impl<'a, O: Observer> SteppedGame<'a, O> {
    /// Continues the game on `sheet`, and keeps it in `slot` meanwhile.
    #[inline]
    pub fn new(settings: &'a GameSettings, sheet: Scoresheet<O>, slot: &'a Slot<O>) -> Self {
        Self {
            settings,
            wall_limits: settings.time.map(|time| time.wall_limit()),
            slot: slot.fill(sheet),
        }
    }

    /// Makes `steps` with no watchdog, so an agent that never returns blocks the caller.
    #[inline]
    pub fn unwatched(
        settings: &GameSettings,
        sheet: Scoresheet<O>,
        steps: impl FnOnce(&mut SteppedGame<O>),
    ) -> Scoresheet<O> {
        let slot = Slot::default();
        let mut game = SteppedGame::new(settings, sheet, &slot);
        steps(&mut game);
        game.into_sheet().expect("nobody else can reach the slot")
    }

    /// `None` if a watchdog has taken it.
    #[inline]
    pub fn into_sheet(self) -> Option<Scoresheet<O>> {
        self.slot.into_sheet()
    }

    /// Plays a whole game.
    #[inline(always)]
    pub fn play(&mut self, mut seats: ByRole<&mut dyn Seat>) {
        let mut started = 0;
        for role in Role::BOTH {
            started += 1;
            if !self.start(role, &mut *seats[role]) {
                break;
            }
        }
        while let Some(role) = self.side_to_move() {
            // Each side gets its own copy of the code, with no further test of whose turn it is.
            match role {
                Role::Player => self.ask(Role::Player, seats.player),
                Role::Computer => self.ask(Role::Computer, seats.computer),
            }
        }
        if let Some(outcome) = self.outcome() {
            for role in Role::BOTH.into_iter().take(started) {
                let limit = self.settings.time[role].startup;
                let limit = limit.filter(|_| seats[role].can_be_blocked());
                self.end(role, &mut *seats[role], outcome, limit);
            }
        }
    }

    #[inline(always)]
    pub fn side_to_move(&mut self) -> Option<Role> {
        self.slot.sheet()?.side_to_move()
    }

    /// As [`Scoresheet::outcome`].
    #[inline]
    pub fn outcome(&mut self) -> Option<Outcome> {
        self.slot.sheet()?.outcome()
    }

    /// Gets `seat` ready for the game, and returns whether that worked. If not, the game stops.
    #[inline]
    pub fn start(&mut self, role: Role, seat: &mut dyn Seat) -> bool {
        let Some(sheet) = self.slot.sheet() else {
            return false;
        };
        let briefing = self.settings.briefing(sheet.game().deal(), role);
        let limit = briefing.time.startup.filter(|_| seat.can_be_blocked());
        self.wall_limits[role].take_if(|_| !seat.can_be_blocked());
        let start = || seat.start(&briefing);
        let started = self.slot.unlocked(role, CallKind::Start, limit, start);
        let Some(sheet) = self.slot.sheet() else {
            return false;
        };
        let stop = |error| match error {
            SeatError::Forfeit(fault) => sheet.forfeit_at_start(role, fault),
            SeatError::Referee(error) => sheet.abandon(role, error),
        };
        started.map_err(stop).is_ok()
    }

    /// Asks the side to move, which is `role`, and judges its answer.
    #[inline(always)]
    pub fn ask(&mut self, role: Role, seat: &mut dyn Seat) {
        let Some(sheet) = self.slot.sheet() else {
            return;
        };
        let question = self.settings.question(sheet.game(), role);
        let limits = limits_now(self.settings, sheet, role);
        self.slot
            .unlock(role, CallKind::Turn, self.wall_limits[role]);
        let answer = seat.ask(&question, &limits);
        self.slot.relock();
        self.judge(role, &answer);
    }

    /// Like [`ask`](Self::ask) for the Player, and returns its values of all moves if it has any.
    pub fn ask_for_values(&mut self, seat: &mut dyn Seat) -> Option<Analysis> {
        let (role, settings) = (Role::Player, self.settings);
        let sheet = self.slot.sheet()?;
        let question = settings.question(sheet.game(), role);
        let limits = limits_now(settings, sheet, role);
        let rate = || seat.rate(&question, &limits);
        let limit = self.wall_limits[role];
        let (answer, analysis) = self.slot.unlocked(role, CallKind::Turn, limit, rate);
        self.judge(role, &answer);
        analysis
    }

    /// What `role` is to be asked, for a caller that gathers the questions of many games.
    #[inline(always)]
    pub fn question(&mut self, role: Role) -> Option<Question<'a>> {
        Some(self.settings.question(self.slot.sheet()?.game(), role))
    }

    /// What is left of the bank of `role`, for the same caller.
    #[inline]
    pub fn bank(&mut self, role: Role) -> Option<Duration> {
        Some(limits_now(self.settings, self.slot.sheet()?, role).bank)
    }

    /// Charges the time, and makes the step if it came in time and is legal. If not, `role` forfeits.
    #[inline(always)]
    pub fn judge(&mut self, role: Role, answer: &Answer) {
        if let Some(sheet) = self.slot.sheet()
            && let Err(fault) = apply(self.settings, sheet, role, answer)
        {
            sheet.forfeit(role, fault);
        }
    }

    /// Tells a seat that was started how its game ended. A watchdog holds the call to `limit`.
    #[inline]
    pub fn end(
        &mut self,
        role: Role,
        seat: &mut dyn Seat,
        outcome: Outcome,
        limit: Option<Duration>,
    ) {
        if let Some(sheet) = self.slot.sheet() {
            let score = sheet.game().score();
            let end = || seat.end(score, outcome);
            if let Err(error) = self.slot.unlocked(role, CallKind::End, limit, end)
                && let Some(sheet) = self.slot.sheet()
            {
                sheet.abandon(role, error);
            }
        }
    }
}

/// The limits on the next turn of `role`, with what is left of its bank.
#[inline(always)]
fn limits_now<'a, O>(
    settings: &'a GameSettings,
    sheet: &Scoresheet<O>,
    role: Role,
) -> Cow<'a, TimeControl> {
    let limits = &settings.time[role];
    if limits.bank.is_zero() {
        return Cow::Borrowed(limits);
    }
    Cow::Owned(limits.bank(limits.bank.saturating_sub(sheet.bank_used[role])))
}

#[inline(always)]
fn apply(
    settings: &GameSettings,
    sheet: &mut Scoresheet<impl Observer>,
    role: Role,
    answer: &Answer,
) -> Result<(), Fault> {
    let limits = limits_now(settings, sheet, role);
    let time = limits.charged(answer.spent);
    sheet.charge(role, time, answer.cut_short);
    if !limits.bank.is_zero() {
        sheet.bank_used[role] += limits.drawn_from_bank(time);
    }

    let reply = answer.reply.as_ref().map_err(Fault::clone)?;
    limits.judge_turn(answer.spent)?;
    let step = match *reply {
        Reply::Slide(direction) => sheet.slide(direction, time),
        Reply::Place(named) => sheet.place(if settings.picks_value {
            named
        } else {
            Placement::at(named.cell())
        }),
    };
    step.map_err(|illegal| Fault::new(Offence::Illegal, illegal.to_string()))
}
