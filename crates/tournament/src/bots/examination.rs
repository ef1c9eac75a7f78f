//! Trying a bot on what most often goes wrong, with advice on each failure.

mod advice;
mod grids;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use advice::advice;
use arena2048_game::agent::{Placement, Question, Role};
use arena2048_game::random::{Deal, Rng};
use arena2048_game::referee::{
    Fault, Game, GameManager, Listener, Millis, Moment, Offence, Outcome, Phase, Reply, Seat,
};
use arena2048_game::rules::Grid;
use grids::awkward;

use super::seat::STARTED_AFRESH;

/// A slow bot plays only this much of each game.
const GAME_TIME: Duration = Duration::from_secs(3);

/// How one part of the examination went.
pub struct Finding {
    pub subject: &'static str,
    pub verdict: Verdict,
    pub what: String,
    pub advice: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Doubtful,
    Failed,
}

pub struct Examination {
    seat: Box<dyn Seat>,
    manager: GameManager,
    role: Role,
    game: u64,
    slowest: Duration,
    between_games: FaultBetweenGames,
}

/// Hears of a fault that the seat got over with a new process. Its author should still know.
#[derive(Clone, Default)]
struct FaultBetweenGames(Arc<OnceLock<String>>);

impl Listener for FaultBetweenGames {
    fn hear(&mut self, _: Moment, lines: &str) {
        if let Some(what) = lines.strip_prefix(STARTED_AFRESH) {
            let _ = self.0.set(format!("after a game: {}", what.trim_end()));
        }
    }
}

impl Examination {
    pub fn new(mut seat: Box<dyn Seat>, manager: GameManager, role: Role) -> Self {
        let between_games = FaultBetweenGames::default();
        seat.listen(Box::new(between_games.clone()));
        Self {
            seat,
            manager,
            role,
            game: 0,
            slowest: Duration::ZERO,
            between_games,
        }
    }

    /// Stops at the first fault, since what follows would only repeat it.
    pub fn run(mut self, mut report: impl FnMut(Finding)) {
        type Part = fn(&mut Examination) -> Result<String, Fault>;
        let parts: [(_, Part); 3] = [
            ("start-up", Self::start_up),
            ("awkward grids", Self::awkward_grids),
            ("games", Self::two_games),
        ];
        for (subject, part) in parts {
            match part(&mut self) {
                Ok(what) => report(Finding::passed(subject, what)),
                Err(fault) => {
                    self.seat.end(0, Outcome::Forfeit(self.role, fault.offence));
                    return report(Finding::failed(subject, advice(&fault), fault.what));
                }
            }
        }
        report(self.timing());
        report(self.exit());
    }

    fn deal(&self) -> Deal {
        Deal::new(1, self.game)
    }

    fn start_game(&mut self) -> Result<(), Fault> {
        self.game += 1;
        self.seat
            .start(&self.manager.briefing(self.deal(), self.role))
    }

    fn start_up(&mut self) -> Result<String, Fault> {
        let started = Instant::now();
        self.start_game()?;
        Ok(format!("ready after {} ms", started.elapsed().as_millis()))
    }

    fn awkward_grids(&mut self) -> Result<String, Fault> {
        let size = self.manager.briefing(self.deal(), self.role).rules.size();
        let mut grids = awkward(size);
        grids.retain(|grid| self.role == Role::Player || !grid.empty_cells().is_empty());
        for (number, &grid) in (1..).zip(&grids) {
            self.ask(grid, 0, number, 1)?;
        }
        Ok(format!("legal replies on all {}", grids.len()))
    }

    /// The second shows whether it outlasts the end of a game.
    fn two_games(&mut self) -> Result<String, Fault> {
        let (mut score, mut moves) = (0, 0);
        for _ in 0..2 {
            self.seat.end(score, Outcome::MoveLimit);
            self.start_game()?;
            if let Some(what) = self.between_games.0.get() {
                return Err(Fault::new(Offence::Crash, what));
            }
            let game = self.play()?;
            (score, moves) = (game.score(), moves + game.moves());
        }
        Ok(format!("{moves} turns of two games with no fault"))
    }

    /// Against an opponent that picks at random.
    fn play(&mut self) -> Result<Game, Fault> {
        let rules = self.manager.briefing(self.deal(), self.role).rules;
        let mut game = Game::new(rules, self.deal());
        let (mut rng, started) = (Rng::new(self.game), Instant::now());
        while started.elapsed() < GAME_TIME {
            let (grid, score, moves) = (game.grid(), game.score(), game.moves());
            let reply = match (game.phase(), self.role) {
                (Phase::Over(_), _) => break,
                (Phase::Slide, Role::Player) => Some(self.ask(grid, score, moves + 1, 0)?),
                (Phase::Place, Role::Computer) => {
                    Some(self.ask(grid, score, moves, game.tiles_to_place())?)
                }
                (Phase::Slide, _) => rng.pick(grid.legal_moves()).map(Reply::Slide),
                (Phase::Place, _) => rng
                    .pick(grid.empty_cells())
                    .map(Placement::at)
                    .map(Reply::Place),
            };
            let step = match reply.expect("a game that is not over has a step") {
                Reply::Slide(direction) => game.slide(direction).map(drop),
                Reply::Place(placement) => game.place(placement).map(drop),
            };
            step.map_err(|illegal| Fault::new(Offence::Illegal, illegal.to_string()))?;
        }
        Ok(game)
    }

    fn ask(&mut self, grid: Grid, score: u64, number: u64, tiles: usize) -> Result<Reply, Fault> {
        let briefing = self.manager.briefing(self.deal(), self.role);
        let (rules, time) = (briefing.rules, briefing.time);
        let question = Question {
            grid,
            rules,
            score,
            number,
            tiles_to_place: if self.role == Role::Computer {
                tiles
            } else {
                0
            },
            picks_value: briefing.picks_value,
        };
        let answer = self.seat.ask(&question, time);
        self.slowest = self.slowest.max(time.charged(answer.spent));
        let on_grid = |offence, what| Fault::new(offence, format!("on {grid}: {what}"));
        let reply = answer
            .reply
            .map_err(|fault| on_grid(fault.offence, fault.what))?;
        if time.is_late(answer.spent) {
            return Err(on_grid(
                Offence::Timeout,
                format!("replied after {}", answer.spent),
            ));
        }
        let may_idle = rules.allow_idle_moves() && !grid.empty_cells().is_empty();
        match reply {
            Reply::Slide(direction) if !grid.legal_moves().contains(direction) && !may_idle => Err(
                on_grid(Offence::Illegal, format!("{direction} changes nothing")),
            ),
            Reply::Place(placement) if !grid.empty_cells().contains(placement.cell()) => {
                Err(on_grid(
                    Offence::Illegal,
                    format!("{} is no empty cell", placement.cell()),
                ))
            }
            _ => Ok(reply),
        }
    }

    fn timing(&self) -> Finding {
        let slowest = format!("the slowest turn took {}", Millis(self.slowest));
        let Some(limit) = self.manager.briefing(self.deal(), self.role).time.turn else {
            return Finding::passed("timing", format!("{slowest}, with no limit"));
        };
        let finding = Finding::passed("timing", format!("{slowest}, of {}", Millis(limit)));
        if self.slowest <= limit {
            finding
        } else {
            Finding {
                verdict: Verdict::Doubtful,
                advice: Some(
                    "only the allowance saved it; stop thinking sooner, or a busy machine will cost games",
                ),
                ..finding
            }
        }
    }

    fn exit(&mut self) -> Finding {
        match self.seat.leave().unwrap_or(Ok(())) {
            Ok(()) => Finding::passed("exit", "it ends when it is told to".to_owned()),
            Err(what) => {
                let advice = "on `quit`, or at the end of its input, exit with status 0 and print nothing more";
                Finding::failed("exit", advice, what)
            }
        }
    }
}

impl Finding {
    fn passed(subject: &'static str, what: String) -> Self {
        Self {
            subject,
            verdict: Verdict::Passed,
            what,
            advice: None,
        }
    }

    fn failed(subject: &'static str, advice: &'static str, what: String) -> Self {
        Self {
            subject,
            verdict: Verdict::Failed,
            what,
            advice: Some(advice),
        }
    }
}
