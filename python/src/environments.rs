//! One environment or many, stepped together.

use std::sync::Mutex;

use arena2048_ai::learn::Environment;
use arena2048_game::agent::Role;
use arena2048_game::referee::{Game, GameSettings, Phase, SeatError, TimeControl};
use arena2048_game::rules::{Direction, Grid, Size};
use numpy::{PyReadonlyArray1, PyReadonlyArray3};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{AnyArray, array, direction, mask, read_grids};
use crate::episode::{Conditions, Episode, SavedEpisode};
use crate::player::prepare;
use crate::setup::{Settings, config, value_error};

const ACTIONS: &str = "expected an action: 0 (up), 1 (down), 2 (left) or 3 (right)";

/// The settings, the Computer, whether an illegal action ends an episode, and the most steps of one.
type Arguments = (Settings, String, bool, Option<u64>);

/// The grids, the masks and the scores.
type Observations<'py> = (AnyArray<'py>, AnyArray<'py>, AnyArray<'py>);

#[pyclass(module = "arena2048._native")]
pub struct Environments {
    arguments: Arguments,
    conditions: Conditions,
    /// Empty until the first reset. It is never locked, and only makes the seats `Sync`.
    episodes: Mutex<Vec<Episode>>,
}

#[pymethods]
impl Environments {
    #[new]
    fn new(
        py: Python,
        settings: Settings,
        computer: String,
        ends_on_illegal: bool,
        max_steps: Option<u64>,
    ) -> PyResult<Self> {
        let config = config(None, &settings)?;
        let (game_settings, seats) = if computer == "random" {
            let rules = config.check_rules().map_err(value_error)?;
            (
                GameSettings::for_one_agent(rules, TimeControl::default(), false),
                None,
            )
        } else {
            let (settings, seats) = prepare(py, config, Role::Computer, &computer)?;
            (settings, Some(seats))
        };
        Ok(Self {
            conditions: Conditions {
                settings: game_settings,
                computer: seats,
                ends_on_illegal,
                max_steps: max_steps.unwrap_or(u64::MAX),
            },
            arguments: (settings, computer, ends_on_illegal, max_steps),
            episodes: Mutex::default(),
        })
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.size().rows(), self.size().columns())
    }

    #[getter]
    fn has_started(&mut self) -> bool {
        self.started().is_ok()
    }

    /// Resets those that are `chosen`. The first call needs a seed for each.
    fn reset(
        &mut self,
        seeds: Vec<Option<u64>>,
        chosen: Vec<bool>,
        grids: Option<PyReadonlyArray3<u8>>,
    ) -> PyResult<()> {
        let grids = grids.map(|grids| self.read_starts(&grids)).transpose()?;
        let (conditions, episodes) = self.parts();
        for seed in seeds.iter().skip(episodes.len()) {
            let environment = Environment::new(&conditions.settings.rules, seed.unwrap_or(0));
            episodes.push(Episode::new(conditions, environment).map_err(computer_error)?);
        }
        for (index, (episode, seed)) in episodes.iter_mut().zip(seeds).enumerate() {
            let grid = grids.as_ref().and_then(|grids| grids.get(index).copied());
            if chosen.get(index) == Some(&true) {
                episode
                    .reset(conditions, seed, grid)
                    .map_err(computer_error)?;
            }
        }
        Ok(())
    }

    fn reset_ended(&mut self) -> PyResult<()> {
        let (conditions, episodes) = self.started()?;
        let mut ended = episodes.iter_mut().filter(|episode| episode.has_ended());
        (ended.try_for_each(|episode| episode.reset(conditions, None, None)))
            .map_err(computer_error)
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Observations<'py>> {
        let size = self.size();
        let episodes = self.started()?.1;
        let count = episodes.len();
        let (mut ranks, mut masks, mut scores) = (
            vec![0; count * size.area()],
            vec![[0_i8; 4]; count],
            vec![0; count],
        );
        for (index, (episode, ranks)) in episodes
            .iter()
            .zip(ranks.chunks_exact_mut(size.area()))
            .enumerate()
        {
            episode.grid().write_ranks(ranks);
            masks[index] = mask(episode.legal_moves());
            scores[index] = episode.environment.game().score() as i64;
        }
        Ok((
            array(py, (count, size.rows(), size.columns()), ranks),
            array(py, (count, 4), masks.into_flattened()),
            array(py, count, scores),
        ))
    }

    /// Returns the rewards, and which episodes are terminated and truncated. If `resets`, one that
    /// had ended is reset in place of a step. Either way its action is ignored.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        resets: bool,
    ) -> PyResult<(AnyArray<'py>, AnyArray<'py>, AnyArray<'py>)> {
        let (conditions, episodes) = self.started()?;
        let mut directions = Vec::with_capacity(episodes.len());
        for (index, (episode, &action)) in episodes.iter().zip(actions.as_slice()?).enumerate() {
            let direction = direction(action).or(episode.has_ended().then_some(Direction::Up));
            let refuse = || {
                value_error(format_args!(
                    "{ACTIONS}; found {action} for environment {index}"
                ))
            };
            directions.push(direction.ok_or_else(refuse)?);
        }
        let count = episodes.len();
        let (mut rewards, mut terminated, mut truncated) =
            (vec![0.0; count], vec![false; count], vec![false; count]);
        // Each step is one long chain of dependent work. In two short loops, the processor overlaps
        // that of several games.
        let step_each = || {
            for ((episode, direction), reward) in
                episodes.iter_mut().zip(directions).zip(&mut rewards)
            {
                if resets && episode.has_ended() {
                    episode.reset(conditions, None, None)?;
                } else {
                    *reward = episode.slide(conditions, direction) as i64 as f64;
                }
            }
            for (index, episode) in episodes.iter_mut().enumerate() {
                episode.place(conditions)?;
                (terminated[index], truncated[index]) = (episode.terminated, episode.truncated);
            }
            Ok(())
        };
        py.detach(step_each).map_err(computer_error)?;
        Ok((
            array(py, count, rewards),
            array(py, count, terminated),
            array(py, count, truncated),
        ))
    }

    /// Steps the first environment, and returns all that Gymnasium's `step` does.
    fn step_one<'py>(
        &mut self,
        action: &Bound<'py, PyAny>,
    ) -> PyResult<(AnyArray<'py>, f64, bool, bool, Bound<'py, PyDict>)> {
        let (py, (rows, columns)) = (action.py(), self.shape());
        let direction = read_action(action)?;
        let (conditions, episodes) = self.started()?;
        let episode = &mut episodes[0];
        let points = episode.slide(conditions, direction);
        let mut place = || episode.place(conditions);
        // Giving up the GIL would cost more than a step against `random`.
        let placed = if conditions.computer.is_some() {
            py.detach(place)
        } else {
            place()
        };
        placed.map_err(computer_error)?;

        let mut ranks = vec![0; rows * columns];
        episode.grid().write_ranks(&mut ranks);
        let info = PyDict::new(py);
        let legal = mask::<i8>(episode.legal_moves());
        info.set_item(
            intern!(py, "action_mask"),
            numpy::PyArray1::from_slice(py, &legal),
        )?;
        info.set_item(intern!(py, "score"), episode.environment.score())?;
        let grid = array(py, (rows, columns), ranks);
        Ok((
            grid,
            points as f64,
            episode.terminated,
            episode.truncated,
            info,
        ))
    }

    /// Ends the Computers' processes, if they have any.
    fn close(&mut self) {
        self.parts().1.clear();
    }

    fn __getnewargs__(&self) -> Arguments {
        self.arguments.clone()
    }

    fn __getstate__(&mut self) -> Vec<SavedEpisode> {
        self.parts().1.iter_mut().map(Episode::save).collect()
    }

    fn __setstate__(&mut self, state: Vec<SavedEpisode>) -> PyResult<()> {
        let size = self.size();
        let (conditions, episodes) = self.parts();
        let restore = |saved: &SavedEpisode| {
            let grid = Grid::from_ranks(size, &saved.0)
                .map_err(|_| value_error("the saved grid is damaged"))?;
            Episode::restore(conditions, grid, saved).map_err(computer_error)
        };
        *episodes = state.iter().map(restore).collect::<PyResult<_>>()?;
        Ok(())
    }
}

impl Environments {
    fn size(&self) -> Size {
        self.conditions.settings.rules.size()
    }

    fn parts(&mut self) -> (&Conditions, &mut Vec<Episode>) {
        (
            &self.conditions,
            self.episodes.get_mut().expect("it is never locked"),
        )
    }

    fn started(&mut self) -> PyResult<(&Conditions, &mut Vec<Episode>)> {
        let parts = Some(self.parts()).filter(|(_, episodes)| !episodes.is_empty());
        parts.ok_or_else(|| {
            PyRuntimeError::new_err("the environment has no episode; call reset() first")
        })
    }

    fn read_starts(&self, grids: &PyReadonlyArray3<u8>) -> PyResult<Vec<Grid>> {
        let (size, grids) = read_grids(grids)?;
        if size != self.size() {
            return Err(value_error(format_args!(
                "expected a {} grid, found one of {size}",
                self.size()
            )));
        }
        let game = Environment::new(&self.conditions.settings.rules, 0)
            .game()
            .clone();
        let can_start = |grid: Grid| {
            let start = Game::resumed_at(game.clone(), grid, 0, 0, game.tile_values().clone());
            start.phase() == Phase::Slide && !grid.legal_moves().is_empty()
        };
        match grids.iter().find(|&&grid| !can_start(grid)) {
            Some(grid) => Err(value_error(format_args!(
                "expected a grid with a move to make, but a game is over at the tiles {grid}"
            ))),
            None => Ok(grids),
        }
    }
}

fn read_action(action: &Bound<PyAny>) -> PyResult<Direction> {
    let refusal = || format!("{ACTIONS}; found {action:?}");
    match action.extract() {
        Ok(number) => direction(number).ok_or_else(|| value_error(refusal())),
        Err(_) => Err(PyTypeError::new_err(refusal())),
    }
}

fn computer_error(error: SeatError) -> PyErr {
    PyRuntimeError::new_err(format!("the Computer failed: {error}"))
}
