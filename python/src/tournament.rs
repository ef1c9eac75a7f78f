//! A tournament, from a file or from the Players of `evaluate`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use arena2048_game::agent::Role;
use arena2048_game::options::{Cancel, Options, Value};
use arena2048_game::sys::{Clock, quoted_option};
use arena2048_tournament::kinds::{BATCH_SIZE, Kind, PYTHON_KIND, SeatMaker};
use arena2048_tournament::results::{has_games, remove_results};
use arena2048_tournament::runner::{self, BatchPlayer, Opened};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::player::{Adviser, Player};
use crate::python_players::{Policy, SearchSeat, TurnBot};
use crate::setup::{Settings, config, registry, run_error, value_error};
use crate::watcher::{Raised, Watcher, lock};

/// What plays under a name.
#[derive(FromPyObject)]
enum Code {
    /// A kind, with any options.
    Kind(String),
    Search(Py<Player>),
    /// With its batch size.
    Policy(Py<PyAny>, usize),
    TurnBot(Py<PyAny>),
}

/// Its name, if that is not its kind; what plays; and the options to record for Python code.
type Entrant = (Option<String>, Code, String);

type PythonPlayers = Vec<(usize, Box<dyn BatchPlayer + Send>)>;

/// A tournament whose folder is claimed.
#[pyclass(frozen, module = "arena2048._native")]
pub struct Tournament {
    /// Taken when it is played.
    unplayed: Mutex<Option<(Opened, PythonPlayers)>>,
    #[pyo3(get)]
    folder: PathBuf,
    #[pyo3(get)]
    warnings: Vec<String>,
    is_new: bool,
    cancel: Cancel,
    /// That of the policies and bots, and then that of each search.
    raised: Vec<Raised>,
}

#[pymethods]
impl Tournament {
    /// Any `players` and `computers` replace those of the file.
    #[new]
    fn new(
        py: Python,
        file: Option<PathBuf>,
        settings: Settings,
        players: Vec<Entrant>,
        computers: Vec<String>,
        out: Option<PathBuf>,
        resumes: bool,
    ) -> PyResult<Self> {
        let mut lineup = Lineup {
            raised: vec![Raised::default()],
            ..Lineup::default()
        };
        players.into_iter().for_each(|entrant| lineup.add(entrant));
        let (mut registry, mut config) = (registry(py)?, config(file, &settings)?);
        if !lineup.arguments.is_empty() {
            // A mistake in a kind is found first, so that its message does not offer ours.
            for argument in lineup.kinds {
                config
                    .clone()
                    .pick(&registry, Role::Player, &[&argument])
                    .map_err(value_error)?;
            }
            registry = registry.with(PYTHON_KIND, python_kind(lineup.seats));
            for (role, arguments) in [
                (Role::Computer, computers),
                (Role::Player, lineup.arguments),
            ] {
                let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
                config = config
                    .pick(&registry, role, &arguments)
                    .map_err(value_error)?;
            }
        }

        let cancel = Cancel::new();
        let opened = py.detach(|| {
            let plan = config.check(&registry).map_err(value_error)?;
            let tournament = runner::Tournament::new(plan).cancel_on(cancel.clone());
            let tournament = match out {
                Some(folder) => tournament.save_in(folder),
                None => tournament.save_under("results"),
            };
            if resumes {
                tournament.resume()
            } else {
                tournament
            }
            .open()
            .map_err(run_error)
        })?;
        Ok(Self {
            folder: opened.folder().expect("it was given one").to_owned(),
            is_new: opened.saved().is_none(),
            warnings: opened.plan().warnings().to_vec(),
            unplayed: Mutex::new(Some((opened, lineup.python_players))),
            cancel,
            raised: lineup.raised,
        })
    }

    /// Plays the games, and returns the warnings that came up.
    fn play(&self, py: Python, shows_progress: bool) -> PyResult<Vec<String>> {
        let unplayed = lock(&self.unplayed).take();
        let (opened, mut players) =
            unplayed.ok_or_else(|| PyRuntimeError::new_err("it has been played"))?;
        let watcher = Watcher::new(
            py,
            shows_progress,
            self.cancel.clone(),
            self.raised[0].clone(),
        )?;
        let run = py.detach(|| {
            opened.play_with(
                &mut players,
                &mut || watcher.poll_python(),
                &mut |progress| watcher.note_progress(progress),
            )
        });
        watcher.finish(py)?;
        self.raised.iter().try_for_each(Raised::take)?;
        if let Some(entrant) = run.map_err(run_error)?.withdrawals().first() {
            let (role, name, reason) = (entrant.role(), entrant.name(), entrant.reason());
            return Err(PyRuntimeError::new_err(format!(
                "the {role} `{name}` was withdrawn, in {reason}"
            )));
        }
        Ok(std::mem::take(&mut lock(&watcher.warnings)))
    }

    /// After an exception: gives up the folder, which a traceback that holds this object would keep
    /// locked. A new run with no game is removed, so that the same call can be made again. Returns
    /// whether any game is saved.
    fn abandon(&self) -> bool {
        lock(&self.unplayed).take();
        let has_games = has_games(&self.folder);
        if self.is_new && !has_games {
            remove_results(&self.folder);
        }
        has_games
    }
}

/// The Players of `evaluate`, sorted by who plays them.
#[derive(Default)]
struct Lineup {
    /// Each as a PLAYER argument.
    arguments: Vec<String>,
    /// Those that name a shipped kind.
    kinds: Vec<String>,
    python_players: PythonPlayers,
    /// By name, the searches that the workers play.
    seats: HashMap<String, SeatMaker>,
    raised: Vec<Raised>,
}

impl Lineup {
    fn add(&mut self, (name, code, options): Entrant) {
        let (number, raised) = (self.arguments.len(), self.raised[0].clone());
        let mut argument = format!("{PYTHON_KIND}:{options}");
        let mut on_caller = |player| self.python_players.push((number, player));
        match code {
            Code::Kind(kind) => {
                self.kinds.push(kind.clone());
                argument = kind;
            }
            Code::Policy(function, batch_size) => on_caller(Box::new(Policy {
                function,
                batch_size,
                raised,
            })
                as Box<dyn BatchPlayer + Send>),
            Code::TurnBot(bot) => on_caller(Box::new(TurnBot {
                bot,
                raised,
                numbers: Default::default(),
            })),
            Code::Search(player) => {
                let Adviser {
                    make_seat, raised, ..
                } = &*player.get().adviser;
                self.raised.push(raised.clone());
                if player.get().stays_with_caller {
                    on_caller(Box::new(SearchSeat {
                        seat: make_seat(&Clock::System),
                        raised: raised.clone(),
                    }));
                } else {
                    let name = name.as_deref().unwrap_or_default().trim();
                    self.seats.insert(name.to_owned(), make_seat.clone());
                }
            }
        }
        if let Some(name) = name {
            let separator = if argument.contains(':') { ',' } else { ':' };
            argument += &format!("{separator}name={}", quoted_option(&name));
        }
        self.arguments.push(argument);
    }
}

/// Its options only describe the code. `id` stands for it in the fingerprint.
fn python_kind(seats: HashMap<String, SeatMaker>) -> Kind {
    Kind::of_caller(move |options: &mut Options| {
        for key in [
            "id",
            "depth",
            "adds_points",
            "loss_cost",
            "margin",
            BATCH_SIZE,
        ] {
            options.custom(key, "", None, "", |value: &Value| Some(((), value.clone())));
        }
        options.leave_out_of_fingerprint(BATCH_SIZE);
        let name = options.given("name")?.value.as_text()?;
        seats.get(name.trim()).cloned()
    })
}
