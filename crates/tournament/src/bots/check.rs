//! The `check` command's tests: trying a bot on what most often goes wrong,
//! with advice on each failure.

mod advice;
mod grids;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use advice::{FOR_HUGE_TILES, advice};
use arena2048_game::agent::{Placement, Role};
use arena2048_game::random::{Deal, Rng};
use arena2048_game::referee::{
    Event, Fault, Game, GameSettings, Listener, Millis, Moment, Offence, Outcome, RefereeError,
    Scoresheet, Seat, SeatError, SteppedGame,
};
use grids::{awkward, with_huge_tiles};

use super::seat::RESTARTED;

/// A slow bot plays only this much of each game.
const GAME_TIME: Duration = Duration::from_secs(3);

type NoObserver = fn(Event, &Game);
const NO_OBSERVER: NoObserver = |_, _| {};

/// How one part of the check went.
pub struct Finding {
    pub subject: &'static str,
    pub verdict: CheckResult,
    pub what: String,
    pub advice: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckResult {
    Passed,
    Warning,
    Failed,
}

pub struct BotCheck {
    seat: Box<dyn Seat>,
    settings: GameSettings,
    role: Role,
    sheet: Scoresheet<NoObserver>,
    games_started: u64,
    slowest: Duration,
    is_on_huge_tiles: bool,
    between_games: FaultBetweenGames,
}

/// Catches a fault that the seat recovered from with a new process. Its author should still know.
#[derive(Clone, Default)]
struct FaultBetweenGames(Arc<OnceLock<String>>);

impl Listener for FaultBetweenGames {
    fn hear(&mut self, _: Moment, lines: &str) {
        if let Some(what) = lines.strip_prefix(RESTARTED) {
            let _ = self.0.set(format!("after a game: {}", what.trim_end()));
        }
    }
}

impl BotCheck {
    pub fn new(mut seat: Box<dyn Seat>, settings: GameSettings, role: Role) -> Self {
        let between_games = FaultBetweenGames::default();
        seat.listen(Box::new(between_games.clone()));
        Self {
            seat,
            sheet: new_sheet(&settings, 1),
            settings,
            role,
            games_started: 0,
            slowest: Duration::ZERO,
            is_on_huge_tiles: false,
            between_games,
        }
    }

    /// Stops at the first fault, since what follows would only repeat it. A fault on huge tiles is
    /// the exception: few games get that far, so the rest is still worth knowing.
    pub fn run(mut self, mut report: impl FnMut(Finding)) -> Result<(), RefereeError> {
        type Part = fn(&mut BotCheck) -> Result<String, SeatError>;
        let parts: [(_, Part); 3] = [
            ("start-up", Self::start_up),
            ("awkward grids", Self::awkward_grids),
            ("games", Self::two_games),
        ];
        for (subject, part) in parts {
            let slowest_before = self.slowest;
            let fault = match part(&mut self) {
                Ok(what) => {
                    report(Finding::passed(subject, what));
                    continue;
                }
                Err(SeatError::Forfeit(fault)) => fault,
                Err(SeatError::Referee(error)) => return Err(error),
            };
            self.seat
                .end(0, Outcome::Forfeit(self.role, fault.offence))?;
            if !self.is_on_huge_tiles {
                report(Finding::failed(subject, advice(&fault), fault.what));
                return Ok(());
            }
            report(Finding::failed(subject, FOR_HUGE_TILES, fault.what));
            self.leave_made_up_grids();
            self.slowest = slowest_before;
        }
        report(self.timing());
        report(self.exit());
        Ok(())
    }

    fn start_up(&mut self) -> Result<String, SeatError> {
        let started = Instant::now();
        self.start_game()?;
        Ok(format!("ready after {} ms", started.elapsed().as_millis()))
    }

    fn awkward_grids(&mut self) -> Result<String, SeatError> {
        let size = self.settings.rules.size();
        let (mut grids, huge) = (awkward(size), with_huge_tiles(size));
        grids.push(huge);
        grids.retain(|grid| self.role == Role::Player || !grid.empty_cells().is_empty());
        for (turn, &grid) in (1..).zip(&grids) {
            let (rules, deal) = (&self.settings.rules, self.sheet.game().deal());
            self.sheet = Scoresheet::made_up(rules, deal, grid, self.role, turn, NO_OBSERVER);
            self.is_on_huge_tiles = grid == huge;
            self.ask()?;
        }
        self.leave_made_up_grids();
        Ok(format!("legal replies on all {}", grids.len()))
    }

    /// The points of a made-up position are not the score of a game.
    fn leave_made_up_grids(&mut self) {
        self.sheet = new_sheet(&self.settings, self.games_started);
        self.is_on_huge_tiles = false;
    }

    /// The second game shows whether the bot survives the end of one.
    fn two_games(&mut self) -> Result<String, SeatError> {
        let mut moves = 0;
        for _ in 0..2 {
            self.step(|game, role, seat| game.end(role, seat, Outcome::MoveLimit, None))?;
            self.start_game()?;
            if let Some(what) = self.between_games.0.get() {
                return Err(Fault::new(Offence::Crash, what).into());
            }
            self.play()?;
            moves += self.sheet.game().moves();
        }
        Ok(format!("{moves} turns of two games with no fault"))
    }

    fn start_game(&mut self) -> Result<(), SeatError> {
        self.games_started += 1;
        self.sheet = new_sheet(&self.settings, self.games_started);
        self.step(|game, role, seat| _ = game.start(role, seat))
    }

    /// Against an opponent that picks at random.
    fn play(&mut self) -> Result<(), SeatError> {
        let (mut rng, started) = (Rng::new(self.games_started), Instant::now());
        while started.elapsed() < GAME_TIME
            && let Some(role) = self.sheet.side_to_move()
        {
            if role == self.role {
                self.ask()?;
            } else {
                step_at_random(&mut self.sheet, role, &mut rng)
                    .expect("the side to move has a legal step");
            }
        }
        Ok(())
    }

    fn ask(&mut self) -> Result<(), SeatError> {
        let (grid, before) = (self.sheet.game().grid(), self.sheet.time_charged(self.role));
        let asked = self.step(|game, role, seat| game.ask(role, seat));
        self.slowest = self
            .slowest
            .max(self.sheet.time_charged(self.role) - before);
        match asked {
            Err(SeatError::Forfeit(fault)) => {
                Err(Fault::new(fault.offence, format!("on {grid}: {fault}")).into())
            }
            other => other,
        }
    }

    /// Has the referee make one step of the current game, and fails if that stops the game.
    fn step(
        &mut self,
        step: impl FnOnce(&mut SteppedGame<NoObserver>, Role, &mut dyn Seat),
    ) -> Result<(), SeatError> {
        self.sheet = SteppedGame::unwatched(&self.settings, self.sheet.clone(), |game| {
            step(game, self.role, self.seat.as_mut());
        });
        self.sheet.error().cloned().map_or(Ok(()), Err)
    }

    fn timing(&self) -> Finding {
        let slowest = format!("the slowest turn took {}", Millis(self.slowest));
        let Some(limit) = self.settings.time[self.role].turn else {
            return Finding::passed("timing", format!("{slowest}, with no limit"));
        };
        let finding = Finding::passed("timing", format!("{slowest}, of {}", Millis(limit)));
        if self.slowest <= limit {
            finding
        } else {
            Finding {
                verdict: CheckResult::Warning,
                advice: Some(
                    "only the allowance or the bank saved it; stop thinking sooner, or a busy machine will cost games",
                ),
                ..finding
            }
        }
    }

    fn exit(&mut self) -> Finding {
        match self.seat.quit() {
            Ok(()) => Finding::passed("exit", "it ends when it is told to".to_owned()),
            Err(fault) => {
                let advice = "on `quit`, or at the end of its input, exit with status 0 and print nothing more";
                Finding::failed("exit", advice, fault.what)
            }
        }
    }
}

fn new_sheet(settings: &GameSettings, game: u64) -> Scoresheet<NoObserver> {
    Scoresheet::new(Game::new(&settings.rules, Deal::new(1, game)), NO_OBSERVER)
}

fn step_at_random(sheet: &mut Scoresheet<NoObserver>, role: Role, rng: &mut Rng) -> Option<()> {
    let grid = sheet.game().grid();
    let step = match role {
        Role::Player => sheet.slide(rng.pick(grid.legal_moves())?, Duration::ZERO),
        Role::Computer => sheet.place(Placement::at(rng.pick(grid.empty_cells())?)),
    };
    step.ok()
}

impl Finding {
    fn passed(subject: &'static str, what: String) -> Self {
        Self {
            subject,
            verdict: CheckResult::Passed,
            what,
            advice: None,
        }
    }

    fn failed(subject: &'static str, advice: &'static str, what: String) -> Self {
        Self {
            subject,
            verdict: CheckResult::Failed,
            what,
            advice: Some(advice),
        }
    }
}
