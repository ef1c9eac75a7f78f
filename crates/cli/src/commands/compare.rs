//! `compare`: play two Players on the same deals until one is shown better.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::options::Cancel;
use arena2048_tournament::config::Plan;
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::report::comparison::{Comparison, Margin, Verdict};
use arena2048_tournament::report::{self, Ending, Leaderboard, Report, words};
use arena2048_tournament::runner::{Opened, Progress, Run, Tournament};
use clap::Args;
use serde::Serialize;

use super::config_args::{ConfigArgs, PLAYER_HELP, with_flags};
use super::files::RESULTS;
use super::json::{self, PlanJson};
use super::{Exit, Failure, interrupt};
use crate::terminal::{self, Console, RunProgress, counted, grouped};

/// These replace the config's own name, games and seed, which are meant for its tournament.
const DEFAULTS: [&str; 3] = ["name=compare", "games=20000", "seed=random"];

/// Play two Players on the same deals, until one is shown to score higher or the gap to be too small to matter
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 compare mine expectimax
  arena2048 compare mine mine@v1
  arena2048 compare minimax:depth=4 expectimax:depth=2 --computer adversarial --margin 5%")]
pub(super) struct Compare {
    #[arg(help = PLAYER_HELP)]
    a: String,

    /// The other Player
    b: String,

    /// Stop once the means are shown to be this close: points, or N% of their average
    #[arg(
        long,
        value_name = "N|N%",
        default_value = "2%",
        allow_hyphen_values = true
    )]
    margin: Margin,

    /// Give up after this many games of each Player [default: 20000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_games: Option<String>,

    /// The seed of the deals, or `random` [default: random, whatever the config says]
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

    /// The folder for the results [default: the next results/compare-001]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print the verdict and the standings as JSON
    #[arg(long)]
    json: bool,

    /// Show no progress, only the verdict and warnings
    #[arg(long, short)]
    quiet: bool,
}

impl Compare {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let plan = self.plan(registry)?;
        let [a, b] = [0, 1].map(|side| plan.entrants(Role::Player)[side].name().to_owned());
        let plan_json = PlanJson::new(&plan);
        let introduction = introduction(&plan, [&a, &b]);

        let stop = interrupt::cancels()?;
        let tournament = Tournament::new(plan).cancel_on(stop.clone()).deal_by_deal();
        let opened = match &self.out {
            Some(folder) => tournament.save_in(folder).open()?,
            None => tournament.save_under(RESULTS).open()?,
        };
        let folder = opened.folder().expect("it was given one").to_owned();
        opened.plan().warnings().iter().for_each(Console::warn);
        if !self.quiet {
            Console::note(introduction);
        }

        let (comparison, run, report) =
            play_until_decided(opened, self.margin, 0, &stop, self.quiet)?;
        if !self.quiet {
            Console::note(format_args!("Saved in {}\n", folder.display()));
        }
        let exit = match comparison.verdict() {
            _ if !run.withdrawals().is_empty() => Exit::Failed,
            Verdict::Undecided if run.unplayed() > 0 => Exit::Interrupted,
            _ => Exit::Done,
        };
        let printed = if self.json {
            let keys = CompareJson::new(plan_json, &comparison, [&a, &b], &folder, exit);
            json::print_with_tables(console, &keys, &report)
        } else {
            console.print(&(comparison.sentence([&a, &b]) + "\n"))
        };
        printed.map_err(Failure::output)?;
        Ok(exit)
    }

    fn plan(&self, registry: &Registry) -> Result<Plan, Failure> {
        let flags = [
            ("--max-games", "games", self.max_games.as_deref()),
            ("--seed", "seed", self.seed.as_deref()),
            ("--jobs", "jobs", self.jobs.as_deref()),
        ];
        let config = with_flags(self.setup.load_with(&DEFAULTS)?, &flags)?;
        let config = config.pick(registry, Role::Player, &[&self.a, &self.b])?;
        let config = config.pick(
            registry,
            Role::Computer,
            self.computer.as_deref().as_slice(),
        )?;
        let plan = config.check(registry)?;
        plan.check_at_most(2, Role::Player)?;
        plan.check_at_most(1, Role::Computer)?;
        Ok(plan)
    }
}

/// Plays two Players deal by deal, until there is a verdict after `fewest_deals` or `stop` is
/// raised, and warns of whatever weakens that verdict. The tournament must have a folder, and be
/// cancelled by `stop`.
pub(super) fn play_until_decided(
    opened: Opened,
    margin: Margin,
    fewest_deals: u64,
    stop: &Cancel,
    quiet: bool,
) -> Result<(Comparison, Run, Report), Failure> {
    let folder = opened.folder().expect("it was given one").to_owned();
    let (max_games, mut comparison) = (opened.plan().games(), Comparison::new(margin));
    let mut progress = RunProgress::new(quiet);
    let (mut endings, mut marked) = (Vec::new(), None);
    let run = opened.play(&mut |event| {
        progress.show(event);
        match event {
            // Marked from the start, so that a report meanwhile, or after a crash, is valid too.
            Progress::Remaining(_) if marked.is_none() => {
                marked = Some(comparison.mark(&folder, max_games))
            }
            Progress::Played { record, .. } => {
                let counts = record.outcome().forfeited_by() != Some(Role::Computer);
                endings.push(counts.then(|| Ending::from(record)));
                if let [Some(a), Some(b)] = endings[..] {
                    comparison.add([a, b]);
                    progress.show_estimate(comparison.deals, || comparison.estimate());
                }
                if endings.len() == 2 {
                    endings.clear();
                }
            }
            Progress::Withdrawn(_) => stop.cancel(),
            _ => {}
        }
        if comparison.deals >= fewest_deals && comparison.verdict() != Verdict::Undecided {
            stop.cancel();
        }
    });
    drop(progress);
    let run = run?;
    marked.transpose()?;
    comparison.mark(&folder, max_games)?;
    let report = report::conclude_early(&folder, run.played() / 2)?;
    warn(&report, &comparison, &run);
    Ok((comparison, run, report))
}

fn introduction(plan: &Plan, [a, b]: [&str; 2]) -> String {
    let computer = plan.entrants(Role::Computer)[0].name();
    let (rules, seed, most) = (plan.rules(), plan.seed(), counted(plan.games(), "deal"));
    format!("{a} minus {b}, against {computer}, for up to {most}; rules {rules}; seed {seed}")
}

/// Warns of what the verdict does not mention: forfeits, few distinct games, and the clock.
fn warn(report: &Report, comparison: &Comparison, run: &Run) {
    for standing in report.standings().filter(|row| row.forfeits() > 0) {
        let (name, forfeits) = (words::name(standing.player()), grouped(standing.forfeits()));
        let games = counted(standing.games(), "game");
        Console::warn(format_args!(
            "`{name}` forfeited {forfeits} of {games}, which count with the score it had"
        ));
    }
    let left_out = run.played() / 2 - comparison.deals;
    if left_out > 0 {
        let deals = counted(left_out, "deal");
        Console::warn(format_args!(
            "the Computer forfeited on {deals}; leaving those out may bias the verdict"
        ));
    }
    for caveat in report.boards().iter().flat_map(Leaderboard::caveats) {
        Console::warn(caveat.text);
    }
    terminal::warn_of_short_turns(report);
}

/// The keys of `--json`, before the tables.
#[derive(Serialize)]
struct CompareJson<'a> {
    /// Its `games` are the deals that counted.
    #[serde(flatten)]
    plan: PlanJson,
    max_games: u64,
    #[serde(flatten)]
    verdict: VerdictJson<'a>,
    interrupted: bool,
    folder: Cow<'a, str>,
}

#[derive(Serialize)]
pub(super) struct VerdictJson<'a> {
    player_a: &'a str,
    player_b: &'a str,
    verdict: &'static str,
    sentence: String,
    mean_a: Option<f64>,
    mean_b: Option<f64>,
    mean_diff: Option<f64>,
    diff_low: Option<f64>,
    diff_high: Option<f64>,
    margin: f64,
}

impl<'a> CompareJson<'a> {
    fn new(
        mut plan: PlanJson,
        comparison: &Comparison,
        names: [&'a str; 2],
        folder: &'a Path,
        exit: Exit,
    ) -> Self {
        let max_games = std::mem::replace(&mut plan.games, comparison.deals);
        Self {
            plan,
            max_games,
            verdict: VerdictJson::new(comparison, names),
            interrupted: exit == Exit::Interrupted,
            folder: folder.to_string_lossy(),
        }
    }
}

impl<'a> VerdictJson<'a> {
    pub fn new(comparison: &Comparison, names: [&'a str; 2]) -> Self {
        let (interval, [a, b]) = (comparison.interval(), comparison.scores);
        Self {
            player_a: names[0],
            player_b: names[1],
            verdict: comparison.verdict().as_str(),
            sentence: comparison.sentence(names),
            mean_a: a.mean(),
            mean_b: b.mean(),
            mean_diff: comparison.difference(),
            diff_low: interval.map(|interval| interval.low),
            diff_high: interval.map(|interval| interval.high),
            margin: comparison.margin_points(),
        }
    }
}
