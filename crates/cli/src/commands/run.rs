//! `run`: play a tournament.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use arena2048_game::agent::Role;
use arena2048_tournament::config::{Config, RUN_FILE, Shard};
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::results::FolderError;
use arena2048_tournament::runner::{self, Opened, RunError, Tournament, Withdrawal};
use clap::Args;
use serde::Serialize;

use super::config_args::{self, Overrides};
use super::files::RESULTS;
use super::json::{self, PlanJson};
use super::resuming::{Resuming, resume_command};
use super::{Exit, Failure, changed_code, interrupt};
use crate::terminal::{self, Console, RunProgress, counted, grouped};

/// Play a tournament, print the standings and save the results
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 run
  arena2048 run --games 500 --set rules.preset=double
  arena2048 run --only mine --only 'mine@*'
  arena2048 run --games 1000 --resume")]
pub(super) struct Run {
    /// The tournament file, or a run's folder to repeat that run [default: arena.toml]
    file: Option<PathBuf>,

    /// The folder for the results [default: the next results/NAME-001]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Play only this Player, who need not be in the file; NAME@* stands for all its versions; may be repeated
    #[arg(long, value_name = "PLAYER")]
    only: Vec<String>,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    resuming: Resuming,

    /// Only check the file and the flags; prepare, play and save nothing
    #[arg(long, conflicts_with = "json")]
    dry_run: bool,

    /// Print the standings as JSON
    #[arg(long)]
    json: bool,

    /// Show no progress, only the standings and warnings
    #[arg(long, short)]
    quiet: bool,
}

impl Run {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let plan = self.config(registry)?.check(registry)?;
        let tournament = Tournament::new(plan).cancel_on(interrupt::cancels()?);
        let tournament = match self.out.as_deref().or(self.recorded_folder()) {
            Some(folder) => tournament.save_in(folder),
            None => tournament.save_under(RESULTS),
        };
        let opened = self
            .resuming
            .apply(tournament)
            .open()
            .map_err(suggest_resume)?;
        let warned = opened.plan().warnings().to_vec();
        warned.iter().for_each(Console::warn);
        if !self.quiet {
            Console::note(introduction(&opened));
        }
        if self.dry_run {
            return Ok(Exit::Done);
        }

        let plan_json = PlanJson::new(opened.plan());
        let resume = opened.folder().map(resume_command).unwrap_or_default();
        let started = Instant::now();
        let mut progress = RunProgress::new(self.quiet);
        let run = opened.play(&mut |event| progress.show(event));
        drop(progress);
        let run = run.map_err(|error| match error {
            RunError::Write(_)
            | RunError::Report(_)
            | RunError::Referee { .. }
            | RunError::Worker(_) => Failure::failed(format_args!(
                "{error}\nOnce that is fixed, resume with: {resume}"
            )),
            other => other.into(),
        })?;

        if !self.quiet && !self.json {
            Console::note("");
        }
        let printed = if self.json {
            json::print_with_tables(console, &RunJson::new(plan_json, &run), run.report())
        } else {
            console.print(&terminal::standings(&run))
        };
        printed.map_err(Failure::output)?;
        terminal::warn_of_short_turns(run.report());
        // The gradebook may have changed while the games were played.
        let is_new = |it: &&String| run.report().grades.is_some() && !warned.contains(it);
        run.report()
            .warnings()
            .iter()
            .filter(is_new)
            .for_each(Console::warn);
        if let Some(folder) = run.folder().filter(|_| !self.quiet) {
            let (games, seconds) = (
                counted(run.played(), "game"),
                started.elapsed().as_secs_f64(),
            );
            Console::note(format_args!(
                "\n{games} in {seconds:.1} s, saved in {}",
                folder.display()
            ));
            if matches!(run.report().grades, Some(Ok(_))) {
                let upload = if run.report().has_gradebook() {
                    ", gradebook.csv is for uploading"
                } else {
                    ""
                };
                Console::note(format_args!(
                    "There, report.html says which grades to look at, grades.csv has them \
                     all{upload}, and feedback/ has a page for each student"
                ));
            }
        }
        if run.restarted() > 0 && !self.quiet {
            let games = counted(run.restarted(), "game");
            Console::note(format_args!(
                "Restarted {games}, since the run was suspended or stalled"
            ));
        }
        if run.was_cancelled() && !self.quiet {
            Console::note(format_args!("To resume: {resume}"));
        }

        let ways_on = |folder| changed_code::ways_on(run.withdrawals(), folder);
        run.folder()
            .and_then(ways_on)
            .inspect(|text| Console::error(text));

        Ok(if run.was_cancelled() {
            Exit::Interrupted
        } else if run.unplayed() > 0 || !run.withdrawals().is_empty() {
            Exit::Failed
        } else {
            Exit::Done
        })
    }

    fn config(&self, registry: &Registry) -> Result<Config, Failure> {
        let (file, only) = (
            self.file.as_deref(),
            Vec::from_iter(self.only.iter().map(String::as_str)),
        );
        if only.is_empty() {
            return self.overrides.apply(config_args::load(file)?);
        }
        let config = self.overrides.apply(config_args::load_if_any(file)?)?;
        Ok(config.pick(registry, Role::Player, &only)?)
    }

    /// With `--resume`, naming a run's folder or its `run.toml` resumes the run in that folder.
    fn recorded_folder(&self) -> Option<&Path> {
        let file = self.file.as_deref().filter(|_| self.resuming.resume)?;
        match file.parent() {
            Some(folder) if file.ends_with(RUN_FILE) && folder.as_os_str().is_empty() => {
                Some(Path::new("."))
            }
            Some(folder) if file.ends_with(RUN_FILE) => Some(folder),
            _ => file.join(RUN_FILE).is_file().then_some(file),
        }
    }
}

/// The keys of `--json`, before the tables.
#[derive(Serialize)]
struct RunJson<'a> {
    #[serde(flatten)]
    plan: PlanJson,
    folder: Option<Cow<'a, str>>,
    played: u64,
    kept: u64,
    unplayed: u64,
    interrupted: bool,
    withdrawn: Vec<WithdrawalJson<'a>>,
}

#[derive(Serialize)]
struct WithdrawalJson<'a> {
    name: &'a str,
    role: &'static str,
    reason: &'a str,
}

impl<'a> RunJson<'a> {
    fn new(plan: PlanJson, run: &'a runner::Run) -> Self {
        let withdrawal = |entrant: &'a Withdrawal| WithdrawalJson {
            name: entrant.name(),
            role: entrant.role().as_str(),
            reason: entrant.reason(),
        };
        Self {
            plan,
            folder: run.folder().map(Path::to_string_lossy),
            played: run.played(),
            kept: run.kept(),
            unplayed: run.unplayed(),
            interrupted: run.was_cancelled(),
            withdrawn: run.withdrawals().iter().map(withdrawal).collect(),
        }
    }
}

fn suggest_resume(error: RunError) -> Failure {
    match error {
        RunError::Folder(FolderError::Taken(ref file)) if file.ends_with(RUN_FILE) => {
            Failure::bad_input(format_args!(
                "{error}, or add --resume to continue that run"
            ))
        }
        other => other.into(),
    }
}

fn introduction(opened: &Opened) -> String {
    let plan = opened.plan();
    let [players, computers] =
        Role::BOTH.map(|role| counted(plan.entrants(role).len() as u64, &role.to_string()));
    let games = counted(plan.games(), "game");
    let (name, rules, seed) = (plan.name(), plan.rules(), plan.seed());
    let mut text =
        format!("{name}: {players} against {computers}, {games} each; rules {rules}; seed {seed}");
    if opened.shard() != Shard::WHOLE {
        text += &format!("; shard {}", opened.shard());
    }
    if let Some((saved, folder)) = opened.saved().zip(opened.folder()) {
        let (saved, planned) = (grouped(saved), counted(opened.planned(), "game"));
        text += &format!(
            "\nResuming {}, with {saved} of {planned} saved",
            folder.display()
        );
    }
    text
}
