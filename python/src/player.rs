//! A prepared Player, to be asked about any grids.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use arena2048_ai::learn::training_deal;
use arena2048_game::agent::{Analysis, Question, Role};
use arena2048_game::options::Cancel;
use arena2048_game::referee::{GameSettings, Outcome, Reply, STACK_BYTES, Seat, SeatError};
use arena2048_game::rules::{Direction, Grid};
use arena2048_game::sys::{self, Clock};
use arena2048_tournament::config::{Config, Plan};
use arena2048_tournament::kinds::SeatMaker;
use arena2048_tournament::runner::prepare_first;
use numpy::PyReadonlyArray3;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arrays::{AnyArray, array, read_grids};
use crate::setup::{Settings, config, registry, run_error, value_error};
use crate::watcher::{Raised, Watcher, lock};

/// Work that takes longer than this is worth starting threads for.
const WORTH_THREADS: Duration = Duration::from_micros(300);

fn plan_for(py: Python, config: Config, role: Role, argument: &str) -> PyResult<Plan> {
    let registry = registry(py)?;
    let picked = config.pick(&registry, role, &[argument]);
    picked
        .and_then(|config| config.check(&registry))
        .map_err(value_error)
}

/// Finds a mistake in a Player's kind, its options or the rules, without preparing it.
#[pyfunction]
pub fn check_player(py: Python, argument: &str, settings: Settings) -> PyResult<()> {
    plan_for(py, config(None, &settings)?, Role::Player, argument).map(drop)
}

/// Prepares the Player or Computer that `argument` names, as on the command line.
pub fn prepare(
    py: Python,
    config: Config,
    role: Role,
    argument: &str,
) -> PyResult<(GameSettings, SeatMaker)> {
    let plan = plan_for(py, config, role, argument)?;
    let rules = plan.rules().clone();
    let watcher = Watcher::new(py, true, Cancel::new(), Raised::default())?;
    let work = || {
        prepare_first(plan, role, &watcher.cancel, &mut |progress| {
            watcher.hear(progress)
        })
    };
    let (entrant, seats) = watcher.wait_for(py, work)?.map_err(run_error)?;
    Ok((
        GameSettings::for_one_agent(rules, entrant.time, entrant.picks_value),
        seats,
    ))
}

#[pyclass(frozen, module = "arena2048._native")]
pub struct Player {
    settings: GameSettings,
    pub make_seat: SeatMaker,
    /// Kept between calls, since one may have a process.
    idle_seats: Mutex<Vec<Box<dyn Seat>>>,
    /// Where the Python code that it calls leaves an exception.
    pub raised: Raised,
    /// Whether it calls Python at every move, and so must stay on the caller's thread.
    pub stays_with_caller: bool,
    /// How many grids it has been given. The random stream for each grid follows from its number.
    asked: AtomicU64,
}

/// A move, and the values of all if they were asked for and known.
type Advice = (Option<Direction>, Option<Analysis>);

#[pymethods]
impl Player {
    #[new]
    fn of_kind(py: Python, argument: &str, settings: Settings) -> PyResult<Self> {
        let (settings, seats) = prepare(py, config(None, &settings)?, Role::Player, argument)?;
        Ok(Self::new(settings, seats, Raised::default()))
    }

    /// An action for each grid, or -1 if it has no move.
    fn moves<'py>(&self, py: Python<'py>, grids: PyReadonlyArray3<u8>) -> PyResult<AnyArray<'py>> {
        let advice = self.ask_about_all(py, &grids, false)?;
        let action = |(best, _): &Advice| best.map_or(-1, |best| best.index() as i64);
        Ok(array(py, advice.len(), advice.iter().map(action).collect()))
    }

    /// A value for each action, with -∞ for illegal ones alone. `None` if the Player has no values.
    fn values<'py>(
        &self,
        py: Python<'py>,
        grids: PyReadonlyArray3<u8>,
    ) -> PyResult<Option<AnyArray<'py>>> {
        let advice = self.ask_about_all(py, &grids, true)?;
        let values = |(best, analysis): &Advice| {
            let analysis = analysis.or(best.is_none().then(Analysis::default))?;
            let value = |way| {
                analysis
                    .value(way)
                    .map_or(f64::NEG_INFINITY, |value| value.max(f64::MIN))
            };
            Some(Direction::ALL.map(value))
        };
        let values: Option<Vec<_>> = advice.iter().map(values).collect();
        Ok(values.map(|values| array(py, (advice.len(), 4), values.into_flattened())))
    }
}

impl Player {
    pub fn new(settings: GameSettings, make_seat: SeatMaker, raised: Raised) -> Self {
        Self {
            settings,
            make_seat,
            idle_seats: Mutex::default(),
            raised,
            stays_with_caller: false,
            asked: AtomicU64::new(0),
        }
    }

    /// The calling thread starts alone, and gets the help of the other cores if the work lasts.
    fn ask_about_all(
        &self,
        py: Python,
        grids: &PyReadonlyArray3<u8>,
        wants_values: bool,
    ) -> PyResult<Vec<Advice>> {
        let ((size, grids), own_size) = (read_grids(grids)?, self.settings.rules.size());
        if size != own_size {
            return Err(value_error(format_args!(
                "expected {own_size} grids, as the rules say, found {size}"
            )));
        }
        let watcher = Watcher::new(py, true, Cancel::new(), self.raised.clone())?;
        let first = self.asked.fetch_add(grids.len() as u64, Ordering::Relaxed);
        let (next, failure) = (AtomicUsize::new(0), Mutex::new(None));
        let answers = Mutex::new(vec![Advice::default(); grids.len()]);
        let work = |between: &mut dyn FnMut(usize)| {
            let idle = lock(&self.idle_seats).pop();
            let mut seat = idle.unwrap_or_else(|| (self.make_seat)(&Clock::System));
            while !watcher.cancel.is_cancelled()
                && let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(&grid) = grids.get(index)
            {
                match self.ask(seat.as_mut(), grid, first + index as u64, wants_values) {
                    Ok(advice) => lock(&answers)[index] = advice,
                    Err(error) => {
                        *lock(&failure) =
                            Some(format!("the Player failed on the tiles {grid}: {error}"));
                        return watcher.cancel.cancel();
                    }
                }
                between(index + 1);
            }
            lock(&self.idle_seats).push(seat);
        };
        py.detach(|| {
            thread::scope(|scope| {
                let (started, mut is_alone) = (Instant::now(), !self.stays_with_caller);
                work(&mut |done| {
                    if started.elapsed() < WORTH_THREADS {
                        return;
                    }
                    if std::mem::take(&mut is_alone) {
                        for _ in 1..sys::cores().min(grids.len() - done) {
                            let helper = thread::Builder::new().stack_size(STACK_BYTES);
                            // The work gets done without a thread that cannot be started.
                            let _ = helper.spawn_scoped(scope, || work(&mut |_| {}));
                        }
                    }
                    watcher.set_status("grids", done as u64, grids.len() as u64);
                    watcher.attend();
                });
            });
        });
        watcher.finish(py)?;
        match lock(&failure).take() {
            Some(reason) => Err(PyRuntimeError::new_err(reason)),
            None => Ok(std::mem::take(&mut lock(&answers))),
        }
    }

    /// Each grid is the first turn of a game of its own, so no answer depends on another grid.
    fn ask(
        &self,
        seat: &mut dyn Seat,
        grid: Grid,
        number: u64,
        wants_values: bool,
    ) -> Result<Advice, SeatError> {
        if grid.legal_moves().is_empty() {
            return Ok((None, None));
        }
        let briefing = self
            .settings
            .briefing(training_deal(0, number), Role::Player);
        let question = Question {
            grid,
            rules: briefing.rules,
            score: 0,
            number: 1,
            tiles_to_place: 0,
            picks_value: false,
        };
        seat.start(&briefing)?;
        let (answer, analysis) = if wants_values {
            seat.rate(&question, briefing.time)
        } else {
            (seat.ask(&question, briefing.time), None)
        };
        seat.end(0, Outcome::MoveLimit)?;
        match answer.reply? {
            Reply::Slide(direction) => Ok((Some(direction), analysis)),
            Reply::Place(_) => unreachable!("a Player's seat slides"),
        }
    }
}
