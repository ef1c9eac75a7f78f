//! The commands, one to a file. A program with kinds of its own gets them all from [`run()`].

mod bench;
mod bot;
mod check;
mod compare;
mod completions;
mod config_args;
mod failure;
mod files;
mod init;
mod interrupt;
mod json;
mod list;
mod merge;
mod new;
mod play;
mod replay;
mod report;
mod resuming;
mod review;
mod run;
#[cfg(feature = "web")]
mod serve;
mod solve;
mod stored_game;
mod suggest;
#[cfg(test)]
mod tests;
mod train;
mod verify;
mod view_args;

use std::env;
use std::process::ExitCode;

use arena2048_game::sys;
use arena2048_tournament::kinds::Registry;
use clap::{Parser, Subcommand};
use failure::{Exit, Failure};
pub use new::Package;

use crate::terminal::{self, Console};

/// A referee and tournament runner for 2048 AIs.
#[derive(Parser)]
#[command(name = "arena2048", version, max_term_width = 100)]
#[command(after_help = "Examples:
  arena2048 init
  arena2048 run
  arena2048 compare minimax expectimax

Each command has its own --help, with examples.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Init(init::Init),
    New(new::New),
    List(list::List),
    Check(check::Check),
    Bot(bot::Bot),
    Report(report::Report),
    Compare(compare::Compare),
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

/// Reads the process's arguments and carries out the command. `arena2048::cli::run` says more.
pub fn run(mut registry: Registry, package: Package) -> ExitCode {
    registry.host = sys::can_run_programs().ok().and(env::current_exe().ok());
    let command = Arguments::parse().command;
    terminal::survive_size_limit();
    let exit = Console::open()
        .map_err(Failure::output)
        .and_then(|mut console| match command {
            Command::Run(run) => run.execute(&registry, &mut console),
            Command::Bench(bench) => bench.execute(&mut console),
            Command::Completions(completions) => completions.execute(&mut console),
            Command::Init(init) => init.execute(&mut console),
            Command::Compare(compare) => compare.execute(&registry, &mut console),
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
    ExitCode::from(exit.unwrap_or_else(Failure::report) as u8)
}
