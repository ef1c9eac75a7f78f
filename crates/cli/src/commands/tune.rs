//! `tune`: search a Player's options, and test the winner on fresh deals.

mod budget;
mod outcome;

use std::path::PathBuf;

use arena2048_game::agent::Role;
use arena2048_game::options::{Cancel, Value};
use arena2048_game::sys::{self, shell_program, shell_word};
use arena2048_tournament::config::{Config, Plan};
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::report::comparison::{Comparison, Margin};
use arena2048_tournament::runner::Tournament;
use arena2048_tournament::tuning::{Range, TuneError, Tuner, TunerOptions};
use budget::Budget;
use clap::Args;
use outcome::{NAMES, Outcome};

use super::compare::play_until_decided;
use super::config_args::{ConfigArgs, PLAYER_HELP, with_flags};
use super::files::RESULTS;
use super::{Exit, Failure, interrupt};
use crate::terminal::{self, Console, TuningProgress, counted};

/// These replace the config's own, which are meant for its tournament.
const DEFAULTS: [&str; 2] = ["name=compare", "seed=random"];

/// A gain below this is not worth more games.
const MARGIN: Margin = Margin::Percent(1.0);

/// A large gain shows at once. If the budget allows, this many deals also tell how large it is.
const FEWEST_DEALS: u64 = 400;

/// Search a Player's options for the best mean score, and test the winner on fresh deals
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 tune mine params.room=0..40 params.order=0.0..5.0 --seconds 300
  arena2048 tune expectimax:depth=2 empty_weight=100..50000:log evaluation=shape,steep --games 20000")]
pub(super) struct Tune {
    #[arg(help = PLAYER_HELP)]
    player: String,

    /// An option and its values: 0..40 for whole numbers, 0.0..5.0 for any, 0.01..10.0:log, or a list like a,b,c
    #[arg(value_name = "KEY=LOW..HIGH", required = true)]
    ranges: Vec<Range>,

    #[command(flatten)]
    budget: Budget,

    /// The seed of the search and its deals, or `random` [default: random, whatever the config says]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,

    /// Who places the tiles: an entrant's name, or a kind with options [default: the config's first]
    #[arg(long)]
    computer: Option<String>,

    #[command(flatten)]
    setup: ConfigArgs,

    /// Games played at once [default: the cores available]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<String>,

    /// The folder for the results [default: the next results/tune-001]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Continue the newest tuning, or the one in --out; its search so far counts toward the budget
    #[arg(long)]
    resume: bool,

    /// Print the best values and the verdict as JSON
    #[arg(long)]
    json: bool,

    /// Show no progress, only the result and warnings
    #[arg(long, short)]
    quiet: bool,
}

impl Tune {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let flags = [
            ("--seed", "seed", self.seed.as_deref()),
            ("--jobs", "jobs", self.jobs.as_deref()),
        ];
        let config = with_flags(self.setup.load_with(&DEFAULTS)?, &flags)?;
        let interrupted = interrupt::cancels()?;
        let mut tuner = self.open(config.clone(), registry)?;

        let searched = self.search(&mut tuner, &interrupted);
        if tuner.rounds() > 0 {
            tuner.save_chart()?;
        }
        searched?;
        if tuner.rounds() == 0 && !interrupted.is_cancelled() {
            return Err(self.budget.too_small(&tuner));
        }
        let comparison = if interrupted.is_cancelled() {
            Comparison::new(MARGIN)
        } else {
            self.compare(&tuner, &interrupted)?
        };

        let assignments = tuner.assignments(&tuner.best());
        let outcome = Outcome {
            toml: config.toml_to_enter(registry, &self.player, &assignments)?,
            ranges: &self.ranges,
            tuner: &tuner,
            comparison,
            is_interrupted: interrupted.is_cancelled(),
        };
        outcome.warning().inspect(|text| Console::warn(text));
        let text = if self.json {
            terminal::json(&outcome.to_json())
        } else {
            outcome.to_text()
        };
        console.print(&text).map_err(Failure::output)?;
        if !self.quiet && !tuner.trials().is_empty() {
            let folder = tuner.folder().display();
            Console::note(format_args!(
                "\nSaved in {folder}, with trials.csv and trials.svg"
            ));
        }
        if outcome.is_interrupted {
            Console::note(format_args!("To resume: {}", self.resume_command(&tuner)));
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::Done)
    }

    fn open<'a>(&self, config: Config, registry: &'a Registry) -> Result<Tuner<'a>, Failure> {
        let config = config.pick(registry, Role::Player, &[&self.player])?;
        let config = config.pick(
            registry,
            Role::Computer,
            self.computer.as_deref().as_slice(),
        )?;
        let plan = config.check(registry)?;
        (Role::BOTH.into_iter()).try_for_each(|role| plan.check_at_most(1, role))?;
        plan.warnings().iter().for_each(Console::warn);
        self.warn_of_coarse_ranges(&plan);
        let [player, computer] = Role::BOTH.map(|role| plan.entrants(role)[0].name());
        let options = counted(self.ranges.len() as u64, "option");
        let introduction = format!(
            "Tuning {options} of {player}, against {computer}, for {}; rules {}",
            self.budget,
            plan.rules()
        );

        let options = TunerOptions {
            ranges: self.ranges.clone(),
            folder: self.out.clone(),
            results: RESULTS.into(),
            resumes: self.resume,
        };
        let tuner = Tuner::open(config, plan, registry, options)?;
        if !self.quiet {
            Console::note(format_args!("{introduction}; seed {}", tuner.seed()));
            if !tuner.trials().is_empty() {
                let (folder, games) = (
                    tuner.folder().display(),
                    counted(tuner.games_played(), "game"),
                );
                Console::note(format_args!("Resuming {folder}, with {games} played"));
            }
        }
        Ok(tuner)
    }

    /// `0..1` is easily typed for `0.0..1.0`.
    fn warn_of_coarse_ranges(&self, plan: &Plan) {
        for range in &self.ranges {
            let current = plan.entrants(Role::Player)[0].option(&range.key);
            if let (Some(Value::Number(_)), Some(count @ ..=6)) = (current, range.whole_numbers()) {
                let (key, ends) = (&range.key, range.extremes().join(".0.."));
                Console::warn(format_args!(
                    "`{range}` tries only {count} whole numbers; for fractions too, write {key}={ends}.0"
                ));
            }
        }
    }

    fn search(&self, tuner: &mut Tuner, interrupted: &Cancel) -> Result<(), TuneError> {
        let progress = TuningProgress::new(self.quiet);
        let (time_left, share_done) = (self.budget.time_to_search(tuner), self.budget.meter(tuner));
        budget::within(time_left, interrupted, |stop| {
            while !stop.is_cancelled() && self.budget.allows_next_round(tuner) {
                let mut games = tuner.games_played();
                tuner.play_round(stop, &mut || {
                    games += 1;
                    progress.show_share(share_done(games));
                })?;
                progress.show_round(tuner);
            }
            Ok(())
        })
    }

    fn compare(&self, tuner: &Tuner, interrupted: &Cancel) -> Result<Comparison, Failure> {
        let plan = tuner.final_comparison(NAMES, self.budget.deals_to_compare(tuner))?;
        if !self.quiet {
            Console::note("Comparing the best values with the starting ones, on fresh deals");
        }
        budget::within(self.budget.time_to_compare(), interrupted, |stop| {
            let tournament = Tournament::new(plan).cancel_on(stop.clone()).deal_by_deal();
            let opened = tournament.save_under(tuner.folder()).open()?;
            match play_until_decided(opened, MARGIN, FEWEST_DEALS, stop, self.quiet) {
                Ok((comparison, ..)) => Ok(comparison),
                Err(Failure::Other(Exit::Interrupted, _)) => Ok(Comparison::new(MARGIN)),
                Err(other) => Err(other),
            }
        })
    }

    /// The command as it was typed, for this very folder.
    fn resume_command(&self, tuner: &Tuner) -> String {
        let typed = sys::arguments().map(|word| shell_word(&word.to_string_lossy()));
        let mut words = Vec::from_iter([shell_program()].into_iter().chain(typed.skip(1)));
        let folder = format!("--out {}", sys::shell_path(tuner.folder()));
        let resume = (!self.resume).then(|| "--resume".to_owned());
        let end = words
            .iter()
            .position(|word| word == "--")
            .unwrap_or(words.len());
        words.splice(
            end..end,
            resume
                .into_iter()
                .chain(self.out.is_none().then_some(folder)),
        );
        words.join(" ")
    }
}

impl From<TuneError> for Failure {
    fn from(error: TuneError) -> Self {
        match error {
            TuneError::Config(error) => error.into(),
            TuneError::Run(error) => error.into(),
            TuneError::Edited(_) | TuneError::NothingPlays { .. } => Self::failed(error),
            _ => Self::bad_input(error),
        }
    }
}
