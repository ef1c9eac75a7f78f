//! The runs in the results folder, with their standings and reports.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{SystemTime, UNIX_EPOCH};

use arena2048_game::agent::Role;
use arena2048_game::random::Digest;
use arena2048_game::rules::Rules;
use arena2048_tournament::report::{ForfeitExample, Remark, Report, SummaryRows, is_run};
use arena2048_tournament::results::{ReadError, Replays, Review};
use serde::Serialize;

use super::message::{Refusal, Reply, Request};
use super::run_state::{GameCounts, RunState, RunVersion};
use super::waiting::{retry_briefly, try_lock};

/// The report is one file, with its own script and styles. `sandbox` gives it an origin of its own.
const REPORT_POLICY: &str = "sandbox allow-scripts allow-downloads; default-src 'none'; \
    script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

pub(super) struct Runs {
    parent: PathBuf,
    /// Reading a large run takes much time and memory, so runs are read one at a time, and the
    /// last is kept until it changes.
    last_read: Mutex<Option<(PathBuf, RunVersion, Arc<Report>)>>,
    game_counts: GameCounts,
}

const MOST_FORFEITS_EXPLAINED: usize = 20;

#[derive(Serialize)]
struct RunsReply {
    folder: String,
    runs: Vec<ListedRun>,
}

#[derive(Serialize)]
struct ListedRun {
    #[serde(flatten)]
    contents: RunContents,
    name: String,
    /// When its games were last written, in Unix seconds.
    changed: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum RunContents {
    Readable {
        rules: String,
        players: usize,
        games: u64,
        progress: RunState,
    },
    Unreadable {
        error: Option<String>,
    },
}

#[derive(Serialize)]
struct StandingsReply<'a> {
    rules: String,
    players: Vec<&'a str>,
    computers: Vec<&'a str>,
    #[serde(flatten)]
    progress: RunState,
    /// Which games have a replay.
    replays: String,
    /// It changes with the run's games, entrants and reviews.
    version: String,
    forfeits: Vec<ForfeitExample<'a>>,
    /// The rows of `summary.csv`.
    summary: SummaryRows<'a>,
    /// Each Computer, with what to say under its table.
    caveats: Vec<(&'a str, Vec<Remark>)>,
}

impl Runs {
    pub fn new(parent: PathBuf) -> Self {
        Self {
            parent,
            last_read: Mutex::default(),
            game_counts: GameCounts::default(),
        }
    }

    fn all(&self) -> impl Iterator<Item = (String, PathBuf)> {
        let entries = fs::read_dir(&self.parent).into_iter().flatten().flatten();
        entries.map(|entry| (entry.file_name().to_string_lossy().into(), entry.path()))
    }

    /// The name is compared with those in the folder, and never made part of a path.
    fn folder(&self, name: &str) -> Result<PathBuf, Refusal> {
        let found = self.all().find(|(own, path)| own == name && is_run(path));
        let missing = || Refusal::not_found(format_args!("there is no run called {name:?}"));
        found.map(|(_, path)| path).ok_or_else(missing)
    }

    /// The folder of the run that the parameter `run` names.
    pub fn requested(&self, request: &Request) -> Result<PathBuf, Refusal> {
        self.folder(&request.required::<String>("run")?)
    }

    pub fn rules(&self, name: &str) -> Result<Rules, Refusal> {
        Ok(Replays::open(self.folder(name)?)?.rules().clone())
    }

    /// The newest first.
    pub fn list(&self) -> Reply {
        let describe = |(name, folder): (String, PathBuf)| {
            let changed = RunVersion::of(&folder)
                .ok()
                .filter(|_| is_run(&folder))?
                .games_changed;
            let since = changed.duration_since(UNIX_EPOCH).unwrap_or_default();
            let contents = match Replays::open(&folder) {
                Ok(run) => RunContents::Readable {
                    rules: run.rules().to_string(),
                    players: run.names(Role::Player).count(),
                    games: planned_games(&run),
                    progress: RunState::of(&folder, run.record(), || self.game_counts.of(&folder))
                        .ok()?,
                },
                Err(error) => RunContents::Unreadable {
                    error: error.to_string().lines().next().map(str::to_owned),
                },
            };
            let run = ListedRun {
                contents,
                name,
                changed: since.as_secs(),
            };
            Some((changed, run))
        };
        let mut runs: Vec<_> = self.all().filter_map(describe).collect();
        runs.sort_by_key(|&(changed, _)| std::cmp::Reverse(changed));
        Reply::json(&RunsReply {
            folder: self.parent.to_string_lossy().into_owned(),
            runs: runs.into_iter().map(|(_, run)| run).collect(),
        })
    }

    pub fn standings(&self, request: &Request) -> Result<Reply, Refusal> {
        let folder = self.requested(request)?;
        let (run, mut read) = (Replays::open(&folder)?, None);
        let version = (RunVersion::of(&folder).ok(), reviews_changed(&folder));
        let progress = RunState::of(&folder, run.record(), || {
            let rows = read.insert(self.read(&folder)?).standings();
            Ok::<_, Refusal>(rows.map(|row| row.games() + row.computer_forfeits()).sum())
        })?;
        let report = read.expect("it was read to count its games");
        let boards = report.boards().iter();
        Ok(Reply::json(&StandingsReply {
            rules: run.rules().to_string(),
            players: run.names(Role::Player).collect(),
            computers: run.names(Role::Computer).collect(),
            progress,
            replays: run.record().replays.to_string(),
            version: Digest::of([format!("{version:?}")]).to_string(),
            forfeits: report.forfeit_examples(MOST_FORFEITS_EXPLAINED),
            summary: report.summary_rows(),
            caveats: boards
                .map(|board| (board.computer(), board.caveats()))
                .collect(),
        }))
    }

    /// The report of the games so far. The run's own `report.html` may be older, or missing.
    pub fn report(&self, request: &Request) -> Result<Reply, Refusal> {
        let page = self.read(&self.requested(request)?)?.to_html();
        let reply = Reply::new("text/html; charset=utf-8", page);
        let policy = REPORT_POLICY;
        Ok(Reply { policy, ..reply })
    }

    pub fn read(&self, folder: &Path) -> Result<Arc<Report>, Refusal> {
        let busy = || Refusal::busy("a large run is still being read");
        let mut last = retry_briefly(|| try_lock(&self.last_read)).ok_or_else(busy)?;
        let now = RunVersion::of(folder).map_err(Refusal::cannot)?;
        let kept = last
            .take()
            .filter(|(own, version, _)| own == folder && *version == now);
        let report = match kept {
            Some((.., report)) => report,
            None => Arc::new(Report::read(&[folder]).map_err(Refusal::cannot)?),
        };
        *last = Some((folder.to_owned(), now, Arc::clone(&report)));
        Ok(report)
    }
}

/// Saving a review renames a file, which changes its Player's folder.
fn reviews_changed(folder: &Path) -> Option<SystemTime> {
    let of_players = fs::read_dir(Review::folder(folder)).ok()?.flatten();
    of_players.flat_map(|it| it.metadata()?.modified()).max()
}

fn planned_games(run: &Replays) -> u64 {
    let counts = Role::BOTH.map(|role| run.names(role).count() as u64);
    counts.into_iter().fold(run.games(), u64::saturating_mul)
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::NotFound(reason) => Self::not_found(reason),
            error => Self::cannot(error),
        }
    }
}
