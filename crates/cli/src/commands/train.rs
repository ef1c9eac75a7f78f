//! `train`: learn an n-tuple network by self-play.

mod curve;
mod flags;
mod outputs;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use arena2048_ai::learn::{RoundLimits, Trainer, TrainingStats, format_bytes};
use arena2048_game::options::Cancel;
use arena2048_game::rules::Rules;
use arena2048_game::sys::{self, path_option, shell_word};
use clap::{ArgGroup, Args};
use flags::{TrainingFlags, between};
use outputs::Outputs;

use super::config_args::ConfigArgs;
use super::{Exit, Failure, interrupt};
use crate::terminal::{Console, TrainingProgress, counted, training_status};

/// How often progress is shown, and a checkpoint can be made.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
/// A point of the learning curve is a mean over at least 1/`POINT_DIVISOR` of the games so far,
/// and over at least `MIN_POINT_GAMES`.
const POINT_DIVISOR: u64 = 50;
const MIN_POINT_GAMES: u64 = 200;

/// Learn an n-tuple network by self-play
#[derive(Args)]
#[command(group = ArgGroup::new("length").args(["games", "seconds"]).multiple(true).required(true))]
#[command(after_help = "Examples:
  arena2048 train --seconds 300 --out mine.ntuple
  arena2048 compare ntuple:weights=mine.ntuple ntuple")]
pub(super) struct Train {
    /// The weights file to write. Its learning curve goes to FILE.csv and FILE.svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Stop at this many games, counting those before a --resume
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<u64>,

    /// Stop after this many seconds
    #[arg(long, value_name = "N", value_parser = between(0.0, 1e9), allow_negative_numbers = true)]
    seconds: Option<f64>,

    /// Resume from the file's last checkpoint, with the recipe saved in it
    #[arg(long)]
    resume: bool,

    /// Games played at once; with 1, the same command gives the same file [default: the cores available]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,

    /// Seconds between checkpoints
    #[arg(long, value_name = "N", default_value_t = 60.0, value_parser = between(0.0, 1e9))]
    checkpoint_seconds: f64,

    /// At the end, also write a small copy, which can play but cannot be trained further
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,

    /// The size limit of that copy in megabytes; to fit, rare weights are merged and all are rounded
    #[arg(long, value_name = "N", default_value_t = 4.0, value_parser = between(0.1, 1e6))]
    #[arg(requires = "pack")]
    pack_mb: f64,

    /// Show no progress, only the summary and warnings
    #[arg(long, short)]
    quiet: bool,

    #[command(flatten)]
    config: ConfigArgs,

    #[command(flatten)]
    settings: TrainingFlags,
}

impl Train {
    pub fn execute(self, console: &mut Console) -> Result<Exit, Failure> {
        let rules = self.config.load()?.check_rules()?;
        let cancel = interrupt::cancels()?;
        let mut outputs = Outputs::claim(&self.out, self.pack.as_deref(), self.resume)?;
        let mut trainer = self.trainer(&rules)?;
        let jobs = self.jobs.map_or_else(sys::cores, usize::from);
        if !self.quiet {
            Console::note(introduction(&trainer, jobs));
        }
        outputs.begin(&trainer)?;

        let recent = self.train(&mut trainer, jobs, &mut outputs, &cancel)?;
        outputs.save(&trainer)?;
        let mut summary = training_status(trainer.games(), &recent);
        summary += &format!("\nSaved {}\n", outputs.describe());
        if let Some(path) = self.pack.as_ref().filter(|_| !cancel.is_cancelled()) {
            let packed = trainer.save_packed(path, (self.pack_mb * 1e6) as u64);
            packed.map_err(outputs::cannot_write(path))?;
            summary += &format!("Packed {}\n", outputs::with_size(path));
        }
        console.print(&summary).map_err(Failure::output)?;

        if cancel.is_cancelled() {
            Console::note(if self.resume {
                "To continue, run the same command again"
            } else {
                "To continue, add --resume to the same command"
            });
            return Ok(Exit::Interrupted);
        }
        if !self.quiet {
            Console::note(how_to_use(&self.out, trainer.settings().has_adversary));
        }
        Ok(Exit::Done)
    }

    fn trainer(&self, rules: &Rules) -> Result<Trainer, Failure> {
        if !self.resume {
            let trainer = Trainer::new(rules, self.settings.settings(rules.size())?);
            let help = "choose fewer or shorter --tuples";
            return trainer.map_err(|error| Failure::bad_input(format_args!("{error}; {help}")));
        }
        let mut trainer = Trainer::resume(rules, &self.out).map_err(Failure::bad_input)?;
        trainer.set_method(self.settings.resumed_method(trainer.settings())?);
        Ok(trainer)
    }

    /// Trains until the goal or Ctrl-C. Returns the tally of the latest games.
    fn train(
        &self,
        trainer: &mut Trainer,
        jobs: usize,
        outputs: &mut Outputs,
        cancel: &Cancel,
    ) -> Result<TrainingStats, Failure> {
        let (started, first_game) = (Instant::now(), trainer.games());
        let mut goal = RoundLimits {
            games: self.games.unwrap_or(u64::MAX),
            stop_at: (self.seconds).map(|seconds| started + Duration::from_secs_f64(seconds)),
            ..RoundLimits::ENDLESS
        };
        let mut progress = TrainingProgress::new(self.quiet);
        let (mut batch, mut last_batch) = (TrainingStats::default(), TrainingStats::default());
        let (mut saved, seconds_before) = (started, outputs.curve.seconds());
        let mut is_over = first_game >= goal.games;
        while !is_over {
            goal.pause_at = Some(Instant::now() + PROGRESS_INTERVAL);
            batch.add(&trainer.train(goal, jobs, cancel).map_err(Failure::failed)?);

            let (games, seconds) = (trainer.games(), started.elapsed().as_secs_f64());
            let by_games = (games - first_game) as f64 / (goal.games - first_game) as f64;
            let share = by_games.max(self.seconds.map_or(0.0, |limit| seconds / limit));
            is_over = share >= 1.0 || cancel.is_cancelled();

            let mut recent = last_batch.clone();
            recent.add(&batch);
            let is_full = batch.games >= (games / POINT_DIVISOR).max(games.min(MIN_POINT_GAMES));
            if batch.games > 0 && (is_full || is_over) {
                // The last few games alone would make a noisy point, so they join the batch before.
                last_batch = if is_full { batch } else { recent.clone() };
                batch = TrainingStats::default();
                let seconds = seconds_before + seconds;
                (outputs.curve).push(games, trainer.moves(), seconds, &last_batch);
            }
            progress.show(share, training_status(games, &recent));

            if !is_over && saved.elapsed().as_secs_f64() >= self.checkpoint_seconds {
                outputs.save(trainer)?;
                saved = Instant::now();
            }
        }
        Ok(last_batch)
    }
}

fn introduction(trainer: &Trainer, jobs: usize) -> String {
    let (settings, memory) = (trainer.settings(), format_bytes(trainer.memory()));
    let start = match trainer.games() {
        0 => "Training".to_owned(),
        games => format!("Resuming after {}", counted(games, "game")),
    };
    let adversary = if settings.has_adversary {
        " --adversary"
    } else {
        ""
    };
    format!(
        "{start} on {}, in {memory}; rules {}; seed {}\n--tuples {} {}{adversary}",
        counted(jobs as u64, "thread"),
        trainer.rules(),
        settings.seed,
        settings.tuples,
        settings.method,
    )
}

fn how_to_use(file: &Path, has_adversary: bool) -> String {
    let with_weights =
        |start: &str| shell_word(&format!("{start}{}", path_option("weights", file)));
    if has_adversary {
        let player = with_weights("minimax:evaluation=duel,");
        format!(
            "To play with it, use {player} as a Player, or give adversarial the same options and picks_value=true"
        )
    } else {
        format!(
            "To play with it, use {} as a Player",
            with_weights("ntuple:")
        )
    }
}
