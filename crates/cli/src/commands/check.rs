//! `check`: examine a bot, and say how to fix it.

mod class;
mod positions;

use std::path::PathBuf;

use arena2048_game::agent::Role;
use arena2048_game::options::Cancel;
use arena2048_game::referee::GameSettings;
use arena2048_game::sys::Clock;
use arena2048_tournament::bots::{BotCheck, CheckResult};
use arena2048_tournament::config::Plan;
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::runner::prepare_first;
use clap::Args;

use super::config_args::{ConfigArgs, PLAYER_HELP};
use super::{Exit, Failure, interrupt};
use crate::live::LiveSetup;
use crate::terminal::{self, Console, RunProgress};

/// Examine a bot's start-up, replies, timing and exit; or list who in a class would not start
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 check
  arena2048 check mine
  arena2048 check bot.py
  arena2048 check submissions/ada
  arena2048 check mine --positions blunders.csv
  arena2048 check --computer adversarial")]
pub(super) struct Check {
    #[arg(help = format!("{PLAYER_HELP} [default: one move by each Player of the config]"))]
    player: Option<String>,

    /// Examine this Computer instead
    #[arg(long, conflicts_with = "player")]
    computer: Option<String>,

    /// Instead, score the Player on these positions: a CSV with the columns `grid` and `good`, as `review --all` saves
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "computer",
        requires = "player"
    )]
    positions: Option<PathBuf>,

    #[command(flatten)]
    setup: ConfigArgs,
}

impl Check {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let (role, argument) = match (self.computer, self.player) {
            (Some(computer), _) => (Role::Computer, computer),
            (None, Some(player)) => (Role::Player, player),
            (None, None) => {
                let config = self.setup.load_file()?;
                let plan = config.check(registry)?;
                return class::examine(config, &plan, registry, console);
            }
        };
        let config = self.setup.load()?.pick(registry, role, &[&argument])?;
        if let Some(file) = &self.positions {
            return positions::score(LiveSetup::new(config, registry)?, file, console);
        }
        let plan = config.check(registry)?;
        if plan.entrants(Role::Player).len() > 1 && role == Role::Player {
            return class::examine(config, &plan, registry, console);
        }
        plan.check_at_most(1, role)?;
        let children = plan.process_context.children.clone();
        interrupt::exits_during(&children, || examine(plan, role, console))?
    }
}

/// Examines the first entrant of that side.
fn examine(plan: Plan, role: Role, console: &mut Console) -> Result<Exit, Failure> {
    let (rules, process_context) = (plan.rules().clone(), plan.process_context.clone());
    let mut progress = RunProgress::new(false);
    let (entrant, mut make_seat) =
        prepare_first(plan, role, &Cancel::new(), &mut |news| progress.show(news))?;
    drop(progress);
    // A compiled-in kind is checked in a process too, since it may hang or abort.
    if let Some(isolated) = &entrant.isolated {
        make_seat = isolated
            .seats(&process_context)
            .map_err(Failure::bad_input)?;
    }

    let settings = GameSettings::for_one_agent(rules, entrant.time, entrant.picks_value);
    let (mut exit, mut printed) = (Exit::Done, Ok(()));
    let checked = BotCheck::new(make_seat(&Clock::System), settings, role).run(|finding| {
        if finding.verdict == CheckResult::Failed {
            exit = Exit::Failed;
        }
        printed = console.print(&terminal::finding(&finding));
    });
    printed.map_err(Failure::output)?;
    checked.map_err(|error| {
        let name = entrant.name();
        Failure::failed(format_args!("cannot check `{name}`: {error}"))
    })?;
    Ok(exit)
}
