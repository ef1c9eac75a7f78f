//! Expectimax over an evaluation that is written in Python.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use arena2048_ai::search::{Expectimax, Limit, LineScore};
use arena2048_game::agent::{Analysis, Question, ReportedNumbers};
use arena2048_game::referee::{
    Agent, Answer, Briefing, Fault, GameSettings, InProcess, Offence, Outcome, RefereeError, Seat,
    SeatError, TimeControl,
};
use arena2048_game::rules::{Grid, Size};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::grids_array;
use crate::leaf_batches::{BatchedExpectimax, RateAll};
use crate::player::Player;
use crate::setup::{Settings, config, value_error};
use crate::watcher::{Raised, lock};

/// The score of each line that Python has been asked about, by the line's length and its ranks.
type KnownLines = Mutex<HashMap<(usize, [u8; Size::LONGEST_SIDE]), f64>>;

#[pyclass(frozen, module = "arena2048._native")]
pub struct Search {
    /// It scores a line, or else rates an array of grids.
    function: Arc<Py<PyAny>>,
    /// `None` if the function rates grids.
    lines: Option<Arc<KnownLines>>,
    limit: Limit,
    adds_points: bool,
    loss_cost: Option<f64>,
    margin: Option<f64>,
}

#[pymethods]
impl Search {
    #[new]
    fn new(
        function: Py<PyAny>,
        scores_lines: bool,
        depth: Option<u8>,
        adds_points: bool,
        loss_cost: Option<f64>,
        margin: Option<f64>,
    ) -> Self {
        Self {
            function: Arc::new(function),
            lines: scores_lines.then(Arc::default),
            limit: depth.map_or(Limit::default(), Limit::depth),
            adds_points,
            loss_cost,
            margin,
        }
    }

    /// The Player under the rules in `settings`. The lines of a board up to 4x4 are scored now.
    fn player(&self, settings: Settings) -> PyResult<Player> {
        let rules = config(None, &settings)?
            .check_rules()
            .map_err(value_error)?;
        let (limit, raised) = (self.limit, Raised::default());
        let make: Arc<dyn Fn() -> Agent<'static> + Send + Sync> = match &self.lines {
            Some(lines) => {
                let score = self.line_score(lines, &raised).prepared_for(rules.size());
                raised.take()?;
                Arc::new(move || Agent::player(Expectimax::new(score.clone(), limit)))
            }
            None => {
                let (rate_all, adds_points, loss_cost) =
                    (self.rate_all(&raised), self.adds_points, self.loss_cost);
                Arc::new(move || {
                    Agent::player(BatchedExpectimax::new(
                        Arc::clone(&rate_all),
                        limit,
                        adds_points,
                        loss_cost,
                    ))
                })
            }
        };
        let for_seats = raised.clone();
        let settings = GameSettings::for_one_agent(rules, TimeControl::default().turn(None), false);
        let make_seat = move |clock: &arena2048_game::sys::Clock| -> Box<dyn Seat> {
            let make = Arc::clone(&make);
            let seat = InProcess::new(move || make(), clock.clone());
            Box::new(CallsPython {
                seat,
                raised: for_seats.clone(),
            })
        };
        let mut player = Player::new(settings, Arc::new(make_seat), raised);
        player.stays_with_caller = self.lines.is_none();
        Ok(player)
    }
}

impl Search {
    fn line_score(&self, known: &Arc<KnownLines>, raised: &Raised) -> LineScore {
        let (known, function, raised) = (
            Arc::clone(known),
            Arc::clone(&self.function),
            raised.clone(),
        );
        let mut score = LineScore::new(move |ranks| {
            let mut key = (ranks.len(), [0; Size::LONGEST_SIDE]);
            key.1[..ranks.len()].copy_from_slice(ranks);
            // The lock is never held while waiting for the GIL.
            let found = lock(&known).get(&key).copied();
            let ask = || {
                let score = call(&raised, |py| {
                    function.call1(py, (PyTuple::new(py, ranks)?,))?.extract(py)
                })?;
                lock(&known).insert(key, score);
                Some(score)
            };
            found.or_else(ask).unwrap_or(0.0)
        });
        if let Some(cost) = self.loss_cost {
            score = score.with_loss_cost(move |_| cost);
        }
        if let Some(margin) = self.margin {
            score = score.with_margin(move |_| margin);
        }
        score
    }

    fn rate_all(&self, raised: &Raised) -> RateAll {
        let (function, raised) = (Arc::clone(&self.function), raised.clone());
        Arc::new(move |grids: &[Grid]| {
            call(&raised, |py| {
                let grids = grids_array(py, grids[0].size(), grids.iter().copied());
                let values: PyReadonlyArray1<f64> = function.bind(py).call1((grids,))?.extract()?;
                Ok(values.as_array().to_vec())
            })
        })
    }
}

/// Runs Python code, unless some has raised an exception already.
fn call<T>(raised: &Raised, code: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
    raised.check().ok()?;
    Python::attach(code)
        .map_err(|error| raised.keep(error))
        .ok()
}

/// A seat whose agent calls Python. After an exception its moves mean nothing, so the game is
/// stopped, and has no result.
struct CallsPython {
    seat: InProcess<'static>,
    raised: Raised,
}

impl Seat for CallsPython {
    fn start(&mut self, briefing: &Briefing) -> Result<(), SeatError> {
        self.seat.start(briefing)
    }

    fn ask(&mut self, question: &Question, time: &TimeControl) -> Answer {
        let mut answer = self.seat.ask(question, time);
        if let Err(error) = self.raised.check() {
            // Only a fault can stop a game here. `end` then fails, which leaves it with no result.
            answer.reply = Err(Fault::new(Offence::Crash, error.to_string()));
        }
        answer
    }

    fn rate(&mut self, question: &Question, time: &TimeControl) -> (Answer, Option<Analysis>) {
        self.seat.rate(question, time)
    }

    fn take_numbers(&mut self) -> ReportedNumbers {
        self.seat.take_numbers()
    }

    fn end(&mut self, score: u64, outcome: Outcome) -> Result<(), RefereeError> {
        self.seat.end(score, outcome).and(self.raised.check())
    }
}
