//! Everything that the referee has recorded about a game in progress.

use std::time::Duration;

use super::fault::{Fault, RefereeError, SeatError};
use super::game::{Game, IllegalStep, Phase};
use super::observer::{Event, Observer};
use super::outcome::Outcome;
use super::record::{GameRecord, Timing};
use crate::agent::{ByRole, Placement, Role};
use crate::random::Deal;
use crate::rules::{Direction, Grid, Rules};

/// In characters. It keeps a row of results readable whatever an agent says.
const LONGEST_DETAIL: usize = 1000;

/// A game with its observer, the time used, and any forfeit. A clone is a position to return to.
#[derive(Clone)]
pub struct Scoresheet<O> {
    game: Game,
    observer: O,
    timing: Timing,
    /// What each side's late turns have taken out of its bank.
    pub(super) bank_used: ByRole<Duration>,
    /// Why the game stopped early, and at whose seat.
    stop: Option<(Role, SeatError)>,
    detail: String,
}

impl Scoresheet<fn(Event, &Game)> {
    pub fn unobserved(game: Game) -> Self {
        Self::new(game, |_, _| {})
    }
}

impl<O: Observer> Scoresheet<O> {
    pub fn new(game: Game, mut observer: O) -> Self {
        observer.observe(Event::Started, &game);
        Self {
            game,
            observer,
            timing: Timing::default(),
            bank_used: ByRole::default(),
            stop: None,
            detail: String::new(),
        }
    }

    /// A made-up position, in which `role` makes one step of turn number `turn` on `grid`.
    pub fn made_up(
        rules: &Rules,
        deal: Deal,
        grid: Grid,
        role: Role,
        turn: u64,
        observer: O,
    ) -> Self {
        Self::new(Game::new(rules, deal).moved_to(grid, role, turn), observer)
    }

    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn observer(&self) -> &O {
        &self.observer
    }

    /// `None` once the game is over.
    #[inline]
    pub fn side_to_move(&self) -> Option<Role> {
        self.game.side_to_move().filter(|_| self.stop.is_none())
    }

    /// `None` until the game is over, and for one that was abandoned.
    pub fn outcome(&self) -> Option<Outcome> {
        match (&self.stop, self.game.phase()) {
            (Some((role, SeatError::Forfeit(fault))), _) => {
                Some(Outcome::Forfeit(*role, fault.offence))
            }
            (None, Phase::Over(outcome)) => Some(outcome),
            _ => None,
        }
    }

    /// Why the game stopped early, if it did.
    pub fn error(&self) -> Option<&SeatError> {
        self.stop.as_ref().map(|(_, error)| error)
    }

    /// The referee's trouble, and the seat at which it came, if the game was abandoned.
    pub fn abandoned(&self) -> Option<(Role, &RefereeError)> {
        match &self.stop {
            Some((role, SeatError::Referee(error))) => Some((*role, error)),
            _ => None,
        }
    }

    /// As [`GameRecord::detail`].
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// The time of all of one side's turns so far.
    pub fn time_charged(&self, role: Role) -> Duration {
        match role {
            Role::Player => self.timing.player,
            Role::Computer => self.timing.computer,
        }
    }

    /// Makes a slide that took `time`. An illegal one changes nothing.
    #[inline(always)]
    pub fn slide(&mut self, direction: Direction, time: Duration) -> Result<(), IllegalStep> {
        let points = self.game.slide(direction)?;
        let event = Event::Slid {
            direction,
            points,
            time,
        };
        self.observer.observe(event, &self.game);
        Ok(())
    }

    /// Places a tile. An illegal placement changes nothing.
    #[inline(always)]
    pub fn place(&mut self, placement: Placement) -> Result<(), IllegalStep> {
        let (cell, tile) = (placement.cell(), self.game.place(placement)?);
        self.observer
            .observe(Event::Placed { cell, tile }, &self.game);
        Ok(())
    }

    #[inline]
    pub(super) fn charge(&mut self, role: Role, time: Duration, cut_short: bool) {
        let timing = &mut self.timing;
        match role {
            Role::Player => {
                timing.player += time;
                timing.longest_turn = timing.longest_turn.max(time);
            }
            Role::Computer => timing.computer += time,
        }
        timing.short_turns += u64::from(cut_short);
    }

    /// Ends the game for a fault in the current turn.
    #[cold]
    pub fn forfeit(&mut self, role: Role, fault: Fault) {
        self.detail = one_line(&format!("turn {}: {fault}", self.game.turn_number()));
        self.stop = Some((role, fault.into()));
    }

    /// Ends the game for a fault in getting ready.
    #[cold]
    pub fn forfeit_at_start(&mut self, role: Role, fault: Fault) {
        self.detail = one_line(&format!("before turn 1: {fault}"));
        self.stop = Some((role, fault.into()));
    }

    /// Stops the game with no result, and takes back any forfeit.
    #[cold]
    pub fn abandon(&mut self, role: Role, error: RefereeError) {
        self.detail = one_line(&error.to_string());
        self.stop = Some((role, error.into()));
    }

    /// The game was played to its end, so its result stands.
    pub(super) fn note_fault_after_game(&mut self, role: Role, fault: &Fault) {
        if self.detail.is_empty() {
            self.detail = format!("after the game, the {role} was {fault}");
        }
    }

    /// Tells the observer of the end, and returns it with the record. The game must have an
    /// outcome.
    pub fn into_record(mut self) -> (GameRecord, O) {
        let outcome = self.outcome().expect("the game has an outcome");
        self.observer.observe(Event::Ended(outcome), &self.game);
        let record = GameRecord {
            deal: self.game.deal(),
            score: self.game.score(),
            moves: self.game.moves(),
            won: self.game.won(),
            outcome,
            final_grid: self.game.grid(),
            timing: self.timing,
            detail: self.detail,
        };
        (record, self.observer)
    }
}

/// Text from an agent, with no line breaks or terminal escapes, and of bounded length.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c.is_whitespace());
    let mut line = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    if let Some((end, _)) = line.char_indices().nth(LONGEST_DETAIL) {
        line.replace_range(end.., "...");
    }
    line
}
