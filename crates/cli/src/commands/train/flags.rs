//! The flags that make up a recipe.

use std::fmt::Display;

use arena2048_ai::learn::{LearningMethod, TrainingSettings, Tuples};
use arena2048_game::rules::Size;
use clap::Args;

use crate::commands::Failure;

/// The defaults are those of [`TrainingSettings`], or with `--resume` those of the file.
#[derive(Args)]
#[command(next_help_heading = "Recipe", allow_negative_numbers = true)]
pub(super) struct TrainingFlags {
    /// The network's tuples: small, medium, large, huge, or cells like 0,1,2,3/4,5,6,7 [default: large on 4x4, otherwise medium]
    #[arg(long, value_name = "SHAPES")]
    tuples: Option<String>,

    /// The seed of the training games, which never repeat a tournament's deals [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The initial value of every grid, measured as the sum of the tiles still to come [default: 0]
    #[arg(long, value_name = "X", value_parser = between(0.0, 1e9))]
    optimism: Option<f64>,

    /// Use only the first five cells of each tuple until this many moves are played [default: 20000000]
    #[arg(long, value_name = "MOVES")]
    grow_after: Option<u64>,

    /// Learn the game against a Computer that picks the worst cell and value, for either side
    #[arg(long)]
    adversary: bool,

    /// The learning rate, from 0 to 1; with --coherence false, try 0.1 [default: 1]
    #[arg(long, value_name = "X", value_parser = between(0.0, 1.0))]
    rate: Option<f64>,

    /// Temporal coherence: lower the learning rate of each weight as it settles [default: true]
    #[arg(long, value_name = "true|false")]
    coherence: Option<bool>,

    /// The lambda of TD(lambda), from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "X", value_parser = between(0.0, 1.0))]
    lambda: Option<f64>,

    /// Restart each lost game from this fraction of its length, from 0 to 1; 0 means never [default: 0]
    #[arg(long, value_name = "X", value_parser = between(0.0, 1.0))]
    restart: Option<f64>,
}

impl TrainingFlags {
    pub fn settings(&self, size: Size) -> Result<TrainingSettings, Failure> {
        let default = if size == Size::CLASSIC {
            "large"
        } else {
            "medium"
        };
        let tuples = parse_tuples(self.tuples.as_deref().unwrap_or(default), size)?;
        let default = TrainingSettings::new(tuples);
        Ok(TrainingSettings {
            seed: self.seed.unwrap_or(default.seed),
            optimism: self.optimism.unwrap_or(default.optimism),
            grow_after: self.grow_after.unwrap_or(default.grow_after),
            has_adversary: self.adversary,
            method: self.method(default.method, self.adversary)?,
            tuples: default.tuples,
        })
    }

    /// Refuses a change to anything but the method.
    pub fn resumed_method(&self, saved: &TrainingSettings) -> Result<LearningMethod, Failure> {
        let tuples = self.tuples.as_deref();
        let tuples = tuples.map(|text| parse_tuples(text, saved.tuples.size()));
        unchanged("tuples", tuples.transpose()?.as_ref(), &saved.tuples)?;
        unchanged("seed", self.seed, saved.seed)?;
        unchanged("optimism", self.optimism, saved.optimism)?;
        unchanged("grow-after", self.grow_after, saved.grow_after)?;
        if self.adversary && !saved.has_adversary {
            return Err(Failure::bad_input(
                "this network has learnt against random tiles; leave out --adversary, or start another with a new --out",
            ));
        }
        self.method(saved.method, saved.has_adversary)
    }

    fn method(
        &self,
        default: LearningMethod,
        has_adversary: bool,
    ) -> Result<LearningMethod, Failure> {
        if has_adversary && self.restart.is_some_and(|share| share > 0.0) {
            return Err(Failure::bad_input(
                "--restart is for games against random tiles, and this network learns against an adversary; leave it out",
            ));
        }
        Ok(LearningMethod {
            rate: self.rate.unwrap_or(default.rate),
            coherence: self.coherence.unwrap_or(default.coherence),
            lambda: self.lambda.unwrap_or(default.lambda),
            restart: self.restart.unwrap_or(default.restart),
        })
    }
}

fn parse_tuples(text: &str, size: Size) -> Result<Tuples, Failure> {
    Tuples::parse(text, size).map_err(|error| Failure::bad_input(format_args!("--tuples: {error}")))
}

fn unchanged<T: PartialEq + Display>(
    flag: &str,
    given: Option<T>,
    saved: T,
) -> Result<(), Failure> {
    match given {
        Some(given) if given != saved => Err(Failure::bad_input(format_args!(
            "--{flag} cannot change on --resume: it was {saved}, and is now {given}"
        ))),
        _ => Ok(()),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected a number from {low} to {high}")]
pub(super) struct OutOfRange {
    low: f64,
    high: f64,
}

/// A parser of numbers in this range. clap adds the flag and its value to the error.
pub(super) fn between(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, OutOfRange> + Clone {
    move |text| {
        let number = text
            .parse()
            .ok()
            .filter(|number| (low..=high).contains(number));
        number.ok_or(OutOfRange { low, high })
    }
}
