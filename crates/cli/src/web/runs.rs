//! The runs in the results folder: their standings, reports and replays. Nothing is written.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{SystemTime, UNIX_EPOCH};

use arena2048_game::agent::Role;
use arena2048_game::rules::Rules;
use arena2048_tournament::report::{Report, is_run};
use arena2048_tournament::results::{GAMES_FILE, Pick, ReadError, Replay, Replays, Review};
use serde::Serialize;
use serde_json::{Value, json};

use super::message::{Refusal, Reply, Request};
use super::shown::{self, Shown};
use super::waiting::{soon, try_lock};
use crate::live::{Frame, ending};

/// Enough for any game on 4x4 that is not superhuman. A longer one comes in several reels.
const FRAMES_PER_REEL: usize = 1 << 15;
const MOST_CURVE_POINTS: u64 = 600;

/// The report is one file, with its own script and styles. It gets an origin of its own.
const REPORT_POLICY: &str = "sandbox allow-scripts allow-downloads; default-src 'none'; \
    script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

pub(super) struct Runs {
    parent: PathBuf,
    /// A large run takes long and much memory to read: one at a time, and not again unchanged.
    last_read: Mutex<Option<(Version, Arc<Report>)>>,
}

/// A run's folder, and the length and time of its games.
type Version = (PathBuf, u64, SystemTime);

#[derive(Serialize)]
struct Reel {
    about: Value,
    from: usize,
    frames: Vec<Shown>,
}

impl Runs {
    pub fn new(parent: PathBuf) -> Self {
        let last_read = Mutex::default();
        Self { parent, last_read }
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

    pub fn requested(&self, request: &Request) -> Result<PathBuf, Refusal> {
        self.folder(&request.required::<String>("run")?)
    }

    pub fn rules(&self, name: &str) -> Result<Rules, Refusal> {
        Ok(Replays::open(self.folder(name)?)?.rules().clone())
    }

    /// The newest first.
    pub fn list(&self) -> Reply {
        let describe = |(name, folder): (String, PathBuf)| {
            let (.., changed) = version(&folder).ok().filter(|_| is_run(&folder))?;
            let since = changed.duration_since(UNIX_EPOCH).unwrap_or_default();
            let mut about = match Replays::open(&folder) {
                Ok(run) => json!({
                    "rules": run.rules().to_string(),
                    "players": run.names(Role::Player).count(),
                    "games": planned(&run),
                }),
                Err(error) => json!({ "error": error.to_string().lines().next() }),
            };
            (about["name"], about["changed"]) = (name.into(), since.as_secs().into());
            Some((changed, about))
        };
        let mut runs: Vec<_> = self.all().filter_map(describe).collect();
        runs.sort_by_key(|&(changed, _)| std::cmp::Reverse(changed));
        let runs: Vec<_> = runs.into_iter().map(|(_, about)| about).collect();
        Reply::json(&json!({ "folder": self.parent.to_string_lossy(), "runs": runs }))
    }

    pub fn standings(&self, request: &Request) -> Result<Reply, Refusal> {
        let folder = self.requested(request)?;
        let (run, report) = (Replays::open(&folder)?, self.read(&folder)?);
        let (_, summary) = report.json_tables().swap_remove(0);
        let games = report
            .standings()
            .map(|row| row.games() + row.computer_forfeits());
        let [players, computers] = Role::BOTH.map(|role| Vec::from_iter(run.names(role)));
        Ok(Reply::json(&json!({
            "rules": run.rules().to_string(),
            "players": players,
            "computers": computers,
            "planned": planned(&run),
            "played": games.sum::<u64>(),
            "summary": summary,
        })))
    }

    /// As of now, whatever `report.html` says.
    pub fn report(&self, request: &Request) -> Result<Reply, Refusal> {
        let page = self.read(&self.requested(request)?)?.to_html();
        let reply = Reply::new("text/html; charset=utf-8", page);
        let policy = REPORT_POLICY;
        Ok(Reply { policy, ..reply })
    }

    fn read(&self, folder: &Path) -> Result<Arc<Report>, Refusal> {
        let busy = || Refusal::busy("a large run is still being read");
        let mut last = soon(|| try_lock(&self.last_read)).ok_or_else(busy)?;
        let now = version(folder).map_err(Refusal::cannot)?;
        let kept = last.take().filter(|(version, _)| *version == now);
        let report = match kept {
            Some((_, report)) => report,
            None => Arc::new(Report::read(&[folder]).map_err(Refusal::cannot)?),
        };
        *last = Some((now, Arc::clone(&report)));
        Ok(report)
    }

    /// The frames of one game from move `from` on, with all that its page shows.
    pub fn replay(&self, request: &Request) -> Result<Reply, Refusal> {
        let folder = self.requested(request)?;
        let run = Replays::open(&folder)?;
        let player: String = request.required("player")?;
        let computer: String = request.required("computer")?;
        let pick = Pick::Game(request.required("game")?);
        let replay = run.find(Some(&player), Some(&computer), pick)?;
        let (record, rules) = (replay.record(), replay.rules());

        let from: usize = request.optional("from")?.unwrap_or(0);
        let (mut frames, mut curve) = (Vec::new(), Vec::new());
        let stride = record.moves().div_ceil(MOST_CURVE_POINTS).max(1);
        for (index, frame) in Frame::all_of(&replay).enumerate() {
            if (from..from.saturating_add(FRAMES_PER_REEL)).contains(&index) {
                frames.push(Shown::new(frame, rules));
            }
            if frame.moves % stride == 0 || frame.moves == record.moves() {
                curve.push([frame.moves, frame.score]);
            }
        }
        let reason = ending(record.outcome(), record.detail());
        let about = json!({
            "seed": record.deal().seed().to_string(),
            "rules": shown::describe(rules),
            "moves": record.moves(),
            "end": { "outcome": record.outcome().as_str(), "reason": reason },
            "curve": curve,
            "review": review(&folder, &replay),
            "framesPerReel": FRAMES_PER_REEL,
        });
        Ok(Reply::json(&Reel {
            about,
            from,
            frames,
        }))
    }
}

/// The mistakes that `review` has saved for a game, or why they cannot be shown.
fn review(folder: &Path, replay: &Replay) -> Value {
    let review = match Review::load(folder, replay) {
        Ok(Some(review)) => review,
        Ok(None) => return Value::Null,
        Err(error) => return json!({ "note": error.to_string(), "mistakes": [] }),
    };
    let mistakes = review.mistakes.iter().enumerate().map(|(rank, mistake)| {
        json!({
            "move": mistake.turn,
            "played": mistake.played.as_str(),
            "better": mistake.better.as_str(),
            "loss": mistake.cost(),
            "text": review.mark(rank),
        })
    });
    let note = format!("Judge: {}. Losses are {}.", review.judge, review.basis());
    json!({ "note": note, "mistakes": Value::from_iter(mistakes) })
}

fn version(folder: &Path) -> std::io::Result<Version> {
    let games = folder.join(GAMES_FILE).metadata()?;
    Ok((folder.to_owned(), games.len(), games.modified()?))
}

fn planned(run: &Replays) -> u64 {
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
