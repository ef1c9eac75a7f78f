//! The Players of `evaluate` that run Python at every move.

use arena2048_game::agent::{ReportedNumbers, Role};
use arena2048_game::referee::{Briefing, Fault, Offence, RefereeError, Reply, Seat, TimeControl};
use arena2048_tournament::bots::{greeting, read_numbers, read_reply};
use arena2048_tournament::runner::{BatchPlayer, Request};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::arrays::{array, direction, grids_array, mask};
use crate::bot_grid::{names_of_legal_moves, rows_of};
use crate::watcher::Raised;

type Replies = Result<Vec<Result<Reply, Fault>>, RefereeError>;

/// A function from grids and their legal actions to actions.
pub struct Policy {
    pub function: Py<PyAny>,
    pub batch_size: usize,
    pub raised: Raised,
}

impl BatchPlayer for Policy {
    fn batch_size(&self) -> usize {
        self.batch_size
    }

    fn answer(&mut self, requests: &[Request]) -> Replies {
        let grids = || requests.iter().map(|request| request.question.grid);
        let legal = Vec::from_iter(grids().map(|grid| mask::<bool>(grid.legal_moves())));
        let reply = |&action: &i64| {
            let illegal = || {
                Fault::new(
                    Offence::Illegal,
                    format!("replied {action}; expected an action from 0 to 3"),
                )
            };
            direction(action).map(Reply::Slide).ok_or_else(illegal)
        };
        let answer = Python::attach(|py| {
            let grids = grids_array(py, requests[0].question.grid.size(), grids());
            let legal = array(py, (requests.len(), 4), legal.into_flattened());
            let actions: PyReadonlyArray1<i64> =
                self.function.bind(py).call1((grids, legal))?.extract()?;
            Ok(actions.as_slice()?.iter().map(reply).collect())
        });
        answer.map_err(|error| self.raised.keep(error))
    }
}

/// A `TurnBot` of the package. It plays one game at a time, since it may remember earlier turns.
pub struct TurnBot {
    pub bot: Py<PyAny>,
    pub numbers: ReportedNumbers,
    pub raised: Raised,
}

impl BatchPlayer for TurnBot {
    fn batch_size(&self) -> usize {
        1
    }

    fn start(&mut self, briefing: &Briefing) -> Result<(), RefereeError> {
        let started = Python::attach(|py| {
            self.bot
                .call_method1(py, "greet", (greeting(briefing),))
                .map(drop)
        });
        started.map_err(|error| self.raised.keep(error))
    }

    fn answer(&mut self, requests: &[Request]) -> Replies {
        let Request {
            question,
            seed,
            bank,
        } = requests[0];
        let line = Python::attach(|py| {
            let (rows, legal) = (
                rows_of(py, &question.grid)?,
                names_of_legal_moves(py, &question.grid)?,
            );
            let turn = (
                rows,
                question.score,
                question.number,
                legal,
                seed,
                bank.as_secs_f64(),
            );
            self.bot.call1(py, turn)?.extract::<String>(py)
        });
        let line = line.map_err(|error| self.raised.keep(error))?;
        read_numbers(&line, question.number, &mut self.numbers);
        Ok(vec![
            read_reply(Role::Player, false, &line).map(|(reply, _)| reply),
        ])
    }

    fn take_numbers(&mut self) -> ReportedNumbers {
        std::mem::take(&mut self.numbers)
    }
}

/// A search that keeps nothing from turn to turn, so that one agent plays all its games.
pub struct SearchSeat {
    pub seat: Box<dyn Seat>,
    pub raised: Raised,
}

impl BatchPlayer for SearchSeat {
    fn batch_size(&self) -> usize {
        1
    }

    fn start(&mut self, briefing: &Briefing) -> Result<(), RefereeError> {
        self.seat.start(briefing).map_err(RefereeError::new)
    }

    fn answer(&mut self, requests: &[Request]) -> Replies {
        let answer = self
            .seat
            .ask(&requests[0].question, &TimeControl::default());
        self.raised.check()?;
        Ok(vec![answer.reply])
    }
}
