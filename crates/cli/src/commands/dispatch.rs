//! Parses the command line, and runs the command.

use arena2048_game::sys;
use arena2048_tournament::kinds::{Host, Registry};
use clap::{CommandFactory, Parser, Subcommand};

use super::failure::Failure;
use super::new::Package;
#[cfg(feature = "web")]
use super::serve;
use super::{
    bench, bot, check, compare, completions, init, list, merge, new, play, replay, report, review,
    save, solve, suggest, train, tune, verify,
};
use crate::terminal::{self, Console};

/// A referee and tournament runner for 2048 AIs.
#[derive(Parser)]
#[command(name = "arena2048", version, max_term_width = 100)]
#[command(after_help = "Examples:
  arena2048 init
  arena2048 run
  arena2048 compare minimax expectimax

Each command has its own --help, with examples.")]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(super::run::Run),
    Init(init::Init),
    New(new::New),
    List(list::List),
    Check(check::Check),
    Bot(bot::Bot),
    Report(report::Report),
    Compare(compare::Compare),
    Save(save::Save),
    Tune(tune::Tune),
    Merge(merge::Merge),
    Verify(verify::Verify),
    Play(play::Play),
    Replay(replay::Replay),
    Suggest(suggest::Suggest),
    Train(train::Train),
    Solve(solve::Solve),
    Review(review::Review),
    #[cfg(feature = "web")]
    Serve(serve::Serve),
    Bench(bench::Bench),
    Completions(completions::Completions),
}

/// Reads the process's arguments, runs the command, and returns the exit code.
/// `arena2048::cli::run` says more.
pub fn run(mut registry: Registry, package: Package) -> u8 {
    registry.host = registry.host.or_else(Host::this_program);
    let command = Arguments::parse_from(sys::arguments()).command;
    terminal::survive_file_size_limit();
    let exit = Console::open()
        .map_err(Failure::output)
        .and_then(|mut console| match command {
            Command::Run(run) => run.execute(&registry, &mut console),
            Command::Bench(bench) => bench.execute(&mut console),
            Command::Completions(completions) => {
                completions.execute(Arguments::command(), &mut console)
            }
            Command::Init(init) => init.execute(&mut console),
            Command::Compare(compare) => compare.execute(&registry, &mut console),
            Command::Save(save) => save.execute(&registry, &mut console),
            Command::Tune(tune) => tune.execute(&registry, &mut console),
            Command::Report(report) => report.execute(&mut console),
            Command::New(new) => new.execute(&registry, package, &mut console),
            Command::Check(check) => check.execute(&registry, &mut console),
            Command::Bot(bot) => bot.execute(&registry, &mut console),
            Command::List(list) => list.execute(&registry, &mut console),
            Command::Merge(merge) => merge.execute(&mut console),
            Command::Verify(verify) => verify.execute(&mut console),
            Command::Play(play) => play.execute(&registry, &mut console),
            Command::Replay(replay) => replay.execute(&mut console),
            Command::Train(train) => train.execute(&mut console),
            Command::Solve(solve) => solve.execute(&mut console),
            Command::Review(review) => review.execute(&registry, &mut console),
            Command::Suggest(suggest) => suggest.execute(&registry, &mut console),
            #[cfg(feature = "web")]
            Command::Serve(serve) => serve.execute(&registry, &mut console),
        });
    exit.unwrap_or_else(Failure::report) as u8
}
