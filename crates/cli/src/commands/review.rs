//! `review`: the costliest moves of a stored game, or why a Player loses.

mod all_games;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use arena2048_game::agent::Role;
use arena2048_game::rules::Rules;
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::stats::Stage;
use clap::Args;

use super::config_args::ConfigArgs;
use super::contestants::{prepare_for_rules, without_time_limits};
use super::stored_game::StoredGame;
use super::{Exit, Failure, interrupt};
use crate::live::{Contestant, JudgeError, LiveSetup, OWN_SCALE, ReviewedGame, default_judge};
use crate::terminal::{self, Console, WorkProgress};

/// Find the costliest moves of a stored game, or why a Player loses
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 review results/arena-001 --player greedy --game 17
  arena2048 review --worst --judge expectimax:depth=5 --top 3
  arena2048 review --player mine --all --positions blunders.csv
  arena2048 review --player mine --all --stage 1024+512 --positions starts.csv

The moves of one game are saved in the run's reviews/ folder, and `replay` and `serve` then mark them.")]
pub(super) struct Review {
    #[command(flatten)]
    game: StoredGame,

    /// Go through all of a Player's games against one Computer, and say why it loses
    #[arg(long, conflicts_with = "which")]
    all: bool,

    /// Save the positions that --all finds in this new CSV, for `check --positions` or --set rules.start=FILE
    #[arg(long, value_name = "FILE", requires = "all")]
    positions: Option<PathBuf>,

    /// Instead, only save the grids on which the games entered this stage, like 1024 or 1024+512
    #[arg(long, requires = "positions", conflicts_with = "judge")]
    stage: Option<Stage>,

    /// The Player that rates the moves [default: `perfect` on a board that can be solved, otherwise
    /// `ntuple` or `expectimax`]
    #[arg(long, value_name = "PLAYER")]
    judge: Option<String>,

    /// How many moves to list and save
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,

    #[command(flatten)]
    config: ConfigArgs,
}

impl Review {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        if self.all {
            return self.review_all_games(registry, console);
        }
        let (folder, replay) = self.game.find()?;
        let (usual, scale) = default_judge(replay.rules());
        let scale = if self.judge.is_some() {
            OWN_SCALE
        } else {
            scale
        };
        let (setup, judge) = self.prepare_judge(usual, replay.rules(), registry)?;
        let found = interrupt::exits_during(&setup.children, || {
            let bar = WorkProgress::new("reviewing");
            ReviewedGame::of(&replay, &judge, |share| bar.show(share))
        })?;
        let mut reviewed = found?;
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

    /// Prepares `--judge`, or else the `usual` one.
    fn prepare_judge(
        &self,
        usual: &str,
        rules: &Rules,
        registry: &Registry,
    ) -> Result<(LiveSetup, Contestant), Failure> {
        let judge = self.judge.as_deref().unwrap_or(usual);
        // The default judge is never an entrant, so it needs no config.
        let config = if self.judge.is_some() || self.config.is_given() {
            self.config.load()?
        } else {
            ConfigArgs::no_file()
        };
        let setup = LiveSetup::new(config, registry)?;
        let judge = prepare_for_rules(rules, &setup, Role::Player, Some(judge))?;
        Ok((setup, without_time_limits(judge)))
    }
}

impl From<JudgeError> for Failure {
    fn from(error: JudgeError) -> Self {
        match error {
            JudgeError::NoValues(_) => Self::bad_input(error),
            JudgeError::Failed { .. } => Self::failed(error),
        }
    }
}
