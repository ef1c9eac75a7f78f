//! `review`: the costliest moves of a stored game.

use std::num::NonZeroUsize;

use arena2048_ai::exact::is_solvable;
use arena2048_game::agent::Role;
use arena2048_game::rules::{Rules, Size};
use arena2048_tournament::kinds::Registry;
use clap::Args;

use super::config_args::ConfigArgs;
use super::contestants::{prepare_for_rules, without_time_limits};
use super::stored_game::StoredGame;
use super::{Exit, Failure, interrupt};
use crate::live::{JudgeError, LiveSetup, ReviewedGame};
use crate::terminal::{self, Console, WorkProgress};

const OWN_SCALE: &str = "on the scale of the judge's own values";

/// Find the costliest moves of a stored game
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 review results/arena-001 --player greedy --game 17
  arena2048 review --worst --judge expectimax:depth=5 --top 3

The moves are saved in the run's reviews/ folder, and `replay` and `serve` then mark them.")]
pub(super) struct Review {
    #[command(flatten)]
    game: StoredGame,

    /// The Player that rates the moves: an entrant's name, or a kind with options [default: `perfect` on a
    /// board that can be solved, ntuple:depth=3 on 4x4, otherwise expectimax]
    #[arg(long, value_name = "PLAYER")]
    judge: Option<String>,

    /// How many moves to list and save
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,

    #[command(flatten)]
    config: ConfigArgs,
}

/// The best judge for `rules`, and what its losses are counted in. `champion` plays better than
/// `ntuple`, but rates moves on three scales, so its losses could not be ranked.
fn default_judge(rules: &Rules) -> (&'static str, &'static str) {
    match rules.size() {
        _ if is_solvable(rules) => ("perfect:", "in points of mean score against random tiles"),
        Size::CLASSIC => (
            "ntuple:depth=3",
            "in the sum of the tiles that the game ends with",
        ),
        _ => ("expectimax:", OWN_SCALE),
    }
}

impl Review {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let (folder, replay) = self.game.find()?;
        let (judge, scale) = match &self.judge {
            Some(judge) => (judge.as_str(), OWN_SCALE),
            None => default_judge(replay.rules()),
        };
        // The default judge is never an entrant, so it needs no config.
        let config = if self.judge.is_some() || self.config.is_given() {
            self.config.load()?
        } else {
            ConfigArgs::no_file()
        };
        let setup = LiveSetup::new(config, registry)?;
        let judge = prepare_for_rules(replay.rules(), &setup, Role::Player, Some(judge))?;
        let judge = without_time_limits(judge);

        let found = interrupt::exits_during(&setup.children, || {
            let bar = WorkProgress::new("reviewing");
            ReviewedGame::of(&replay, &judge, |share| bar.show(share))
        })?;
        let mut reviewed = found.map_err(|error| match error {
            JudgeError::NoValues(_) => Failure::bad_input(error),
            JudgeError::Failed { .. } => Failure::failed(error),
        })?;
        let text = terminal::review(&replay, &reviewed, scale, self.top.get());
        console.print(&text).map_err(Failure::output)?;

        reviewed.review.mistakes.truncate(self.top.get());
        let path = reviewed
            .review
            .save(&folder, &replay)
            .map_err(Failure::failed)?;
        console
            .print(&format!("Saved in {}\n", path.display()))
            .map_err(Failure::output)?;
        Ok(Exit::Done)
    }
}
