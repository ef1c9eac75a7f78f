//! A prepared Player, to be asked about any grids.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use arena2048_ai::learn::training_deal;
use arena2048_game::agent::{Analysis, Question, Role};
use arena2048_game::options::Cancel;
use arena2048_game::referee::{
    GameSettings, Outcome, Reply, STACK_BYTES, Seat, SeatError, WATCH_PERIOD,
};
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
            watcher.note_progress(progress)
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
    pub adviser: Arc<Adviser>,
    /// Whether it calls Python at every move, and so must stay on the caller's thread.
    pub stays_with_caller: bool,
    /// How many grids it has been given. The random stream for each grid follows from its number.
    asked: AtomicU64,
}

/// The part of a [`Player`] that its threads share.
pub struct Adviser {
    settings: GameSettings,
    pub make_seat: SeatMaker,
    /// Kept between calls, since one may have a process.
    idle_seats: Mutex<Vec<Box<dyn Seat>>>,
    /// Where the Python code that it calls leaves an exception.
    pub raised: Raised,
}

/// The grids of one call, and the answers so far.
struct Job {
    grids: Vec<Grid>,
    first_number: u64,
    wants_values: bool,
    next: AtomicUsize,
    answers: Mutex<Vec<Advice>>,
    failure: Mutex<Option<String>>,
    cancel: Cancel,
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

    /// A value for each action, with -∞ for illegal ones alone, even as an `f32`.
    fn values<'py>(&self, py: Python<'py>, grids: PyReadonlyArray3<u8>) -> PyResult<AnyArray<'py>> {
        let advice = self.ask_about_all(py, &grids, true)?;
        let values = |(index, (best, analysis)): (usize, &Advice)| {
            let analysis = analysis
                .or(best.is_none().then(Analysis::default))
                .ok_or(index)?;
            let finite = |value: f64| value.clamp(f32::MIN.into(), f32::MAX.into());
            Ok(Direction::ALL.map(|way| analysis.value(way).map_or(f64::NEG_INFINITY, finite)))
        };
        let values: Result<Vec<_>, usize> = advice.iter().enumerate().map(values).collect();
        let values = values.map_err(|index| {
            value_error(format_args!(
                "this Player has no values for grid {index}; a search such as 'expectimax' has them \
                 for any grid, and 'perfect' for those that a game can reach"
            ))
        })?;
        Ok(array(py, (advice.len(), 4), values.into_flattened()))
    }
}

impl Player {
    pub fn new(settings: GameSettings, make_seat: SeatMaker, raised: Raised) -> Self {
        let idle_seats = Mutex::default();
        Self {
            adviser: Arc::new(Adviser {
                settings,
                make_seat,
                idle_seats,
                raised,
            }),
            stays_with_caller: false,
            asked: AtomicU64::new(0),
        }
    }

    fn ask_about_all(
        &self,
        py: Python,
        grids: &PyReadonlyArray3<u8>,
        wants_values: bool,
    ) -> PyResult<Vec<Advice>> {
        let ((size, grids), own_size) = (read_grids(grids)?, self.adviser.settings.rules.size());
        if size != own_size {
            return Err(value_error(format_args!(
                "expected {own_size} grids, as the rules say, found {size}"
            )));
        }
        let job = Arc::new(Job {
            first_number: self.asked.fetch_add(grids.len() as u64, Ordering::Relaxed),
            answers: Mutex::new(vec![Advice::default(); grids.len()]),
            grids,
            wants_values,
            next: AtomicUsize::new(0),
            failure: Mutex::default(),
            cancel: Cancel::new(),
        });
        let watcher = Watcher::new(py, true, job.cancel.clone(), self.adviser.raised.clone())?;
        let mut poll = || {
            let total = job.grids.len();
            watcher.set_status(
                "grids",
                job.next.load(Ordering::Relaxed).min(total) as u64,
                total as u64,
            );
            watcher.poll_python();
        };
        let started = py.detach(|| {
            if self.stays_with_caller {
                self.adviser.work(&job, &mut poll);
                return Ok(());
            }
            self.work_on_threads(&job, &mut poll)
        });
        watcher.finish(py)?;
        started?;
        match lock(&job.failure).take() {
            Some(reason) => Err(PyRuntimeError::new_err(reason)),
            None => Ok(std::mem::take(&mut lock(&job.answers))),
        }
    }

    /// One thread starts, and the other cores join it if the work lasts. After Ctrl-C nobody waits
    /// for them, since one search may take hours.
    fn work_on_threads(&self, job: &Arc<Job>, poll: &mut dyn FnMut()) -> io::Result<()> {
        let (done, has_ended) = mpsc::channel();
        let spawn = || {
            let (adviser, job, done) = (Arc::clone(&self.adviser), Arc::clone(job), done.clone());
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn(move || {
                    adviser.work(&job, &mut || {});
                    let _ = done.send(());
                })
        };
        spawn()?;
        if has_ended.recv_timeout(WORTH_THREADS).is_ok() {
            return Ok(());
        }
        // The work gets done without a thread that cannot be started.
        (1..sys::cores().min(job.grids.len())).for_each(|_| drop(spawn()));
        drop(done);
        while !job.cancel.is_cancelled()
            && has_ended.recv_timeout(WATCH_PERIOD) != Err(RecvTimeoutError::Disconnected)
        {
            poll();
        }
        Ok(())
    }
}

impl Adviser {
    /// Answers grids until none is left, and calls `between` after each.
    fn work(&self, job: &Job, between: &mut dyn FnMut()) {
        let idle = lock(&self.idle_seats).pop();
        let mut seat = idle.unwrap_or_else(|| (self.make_seat)(&Clock::System));
        while !job.cancel.is_cancelled()
            && let index = job.next.fetch_add(1, Ordering::Relaxed)
            && let Some(&grid) = job.grids.get(index)
        {
            match self.ask(
                seat.as_mut(),
                grid,
                job.first_number + index as u64,
                job.wants_values,
            ) {
                Ok(advice) => lock(&job.answers)[index] = advice,
                Err(error) => {
                    *lock(&job.failure) =
                        Some(format!("the Player failed on the tiles {grid}: {error}"));
                    return job.cancel.cancel();
                }
            }
            between();
        }
        lock(&self.idle_seats).push(seat);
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
