//! A Player that rates moves, and plays on from a position to see whether it can be survived.

use std::time::Duration;

use arena2048_game::agent::{Analysis, Placement, Role};
use arena2048_game::random::{Digest, Rng};
use arena2048_game::referee::{Event, Game, GameSettings, Outcome, Scoresheet, Seat, SteppedGame};
use arena2048_game::rules::Direction;
use arena2048_game::sys::Clock;

use crate::live::{Contestant, JudgeError};

/// A position counts as survived after this many more moves.
pub(crate) const HORIZON: u64 = 50;

type Sheet = Scoresheet<fn(Event, &Game)>;

/// It has no time limit, and runs on the thread that made it.
pub(crate) struct Judge {
    name: String,
    seat: Box<dyn Seat>,
    settings: GameSettings,
}

impl Judge {
    pub fn new(contestant: &Contestant) -> Self {
        Self {
            name: contestant.name().trim_end_matches(':').to_owned(),
            seat: contestant.seat_maker()(&Clock::System),
            settings: contestant.settings(),
        }
    }

    /// Does `work` as one game of the judge's, so that it does not depend on earlier games.
    pub fn in_game<T>(
        &mut self,
        game: &Game,
        work: impl FnOnce(&mut Self) -> Result<T, JudgeError>,
    ) -> Result<T, JudgeError> {
        let sheet = Sheet::unobserved(game.clone());
        let sheet = self.step(sheet, |game, seat| _ = game.start(Role::Player, seat))?;
        let done = work(self)?;
        self.step(sheet, |game, seat| {
            game.end(Role::Player, seat, Outcome::MoveLimit, None)
        })?;
        Ok(done)
    }

    pub fn rate(&mut self, game: &Game) -> Result<Analysis, JudgeError> {
        let (sheet, mut analysis) = (Sheet::unobserved(game.clone()), None);
        self.step(sheet, |game, seat| analysis = game.ask_for_values(seat))?;
        analysis.ok_or_else(|| JudgeError::NoValues(self.name.clone()))
    }

    /// Whether the judge lasts for [`HORIZON`] moves against random tiles, if it starts with
    /// `first`. Each number of a try has its own luck, which is the same for every first move.
    pub(super) fn survives(
        &mut self,
        game: &Game,
        first: Direction,
        number: u32,
    ) -> Result<bool, JudgeError> {
        let seed = Digest::of([game.grid().to_string(), number.to_string()]).to_u128();
        let (values, mut cells) = (Rng::new(seed as u64), Rng::new((seed >> 64) as u64));
        let mut sheet = Sheet::unobserved(game.clone().resumed_at(
            game.grid(),
            game.score(),
            game.moves(),
            values,
        ));
        sheet
            .slide(first, Duration::ZERO)
            .expect("it was rated or played");
        while let Some(role) = sheet.side_to_move() {
            if role == Role::Computer {
                let cell = cells.pick(sheet.game().grid().empty_cells());
                let placed = cell.map(|cell| sheet.place(Placement::at(cell)));
                placed
                    .and_then(Result::ok)
                    .expect("a tile is due only if a cell is empty");
            } else if sheet.game().moves() < game.moves() + HORIZON {
                sheet = self.step(sheet, |game, seat| game.ask(Role::Player, seat))?;
            } else {
                break;
            }
        }
        Ok(sheet.outcome() != Some(Outcome::NoMoves))
    }

    fn step(
        &mut self,
        sheet: Sheet,
        step: impl FnOnce(&mut SteppedGame<fn(Event, &Game)>, &mut dyn Seat),
    ) -> Result<Sheet, JudgeError> {
        let turn = sheet.game().moves() + 1;
        let sheet =
            SteppedGame::unwatched(&self.settings, sheet, |game| step(game, &mut *self.seat));
        match sheet.error() {
            Some(cause) => Err(JudgeError::Failed {
                judge: self.name.clone(),
                turn,
                cause: cause.clone(),
            }),
            None => Ok(sheet),
        }
    }
}
