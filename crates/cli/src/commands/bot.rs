//! `bot`: speak the bot protocol on standard input and output.

use std::io::{self, BufRead};
use std::{env, thread};

use arena2048_game::options::Cancel;
use arena2048_game::referee::{Listener, Moment, STACK_BYTES};
use arena2048_game::sys::Clock;
use arena2048_tournament::bots::{BotServer, Greeting, HAND_OVER_VARIABLE, Response};
use arena2048_tournament::config::Config;
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::runner::prepare_first;
use clap::Args;

use super::config_args::ConfigArgs;
use super::{Exit, Failure};
use crate::terminal::Console;

/// Speak the bot protocol, so that a saved copy of this program can be entered as a `command`
#[derive(Args)]
#[command(after_help = r#"Examples:
  arena2048 bot expectimax:depth=3

In a tournament file: command = ["./arena2048-old", "bot", "expectimax:depth=3"]"#)]
pub(super) struct Bot {
    /// An entrant's name, or a kind with options; a Computer if the referee asks for one
    #[arg(value_name = "PLAYER")]
    entrant: String,

    /// More options, like --depth=3, as a saved version gets its `params`
    #[arg(hide = true)]
    params: Vec<String>,

    #[command(flatten)]
    setup: ConfigArgs,
}

impl Bot {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        // The agent gets as much stack as it would in a tournament.
        thread::scope(|scope| {
            let builder = thread::Builder::new()
                .name("bot".into())
                .stack_size(STACK_BYTES);
            let serving = builder.spawn_scoped(scope, || self.serve(registry, console));
            let served = serving.map_err(Failure::failed)?.join();
            served.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn serve(&self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        if let Ok(line) = env::var(HAND_OVER_VARIABLE) {
            console.print(&(line + "\n")).map_err(Failure::output)?;
        }
        let mut lines = io::stdin().lock().lines();
        let mut next_line = || lines.next().transpose().map_err(Failure::bad_input);
        let Some(first) = next_line()? else {
            return Ok(Exit::Done);
        };
        let mut server = self.start_server(first.parse().map_err(Failure::bad_input)?, registry)?;
        console.print(BotServer::READY).map_err(Failure::output)?;

        while let Some(line) = next_line()? {
            match server.respond(&line) {
                Ok(Response::Nothing) => {}
                Ok(Response::Say(reply)) => console.print(&reply).map_err(Failure::output)?,
                Ok(Response::Quit) => break,
                Err(reason) => {
                    let line = format!(
                        "error {}\n",
                        reason.to_string().replace(char::is_control, " ")
                    );
                    console.print(&line).map_err(Failure::output)?;
                    return Ok(Exit::Failed);
                }
            }
        }
        Ok(Exit::Done)
    }

    fn start_server(&self, greeting: Greeting, registry: &Registry) -> Result<BotServer, Failure> {
        let params = self.params.iter().map(|it| it.trim_start_matches('-'));
        let argument = Vec::from_iter([&*self.entrant].into_iter().chain(params)).join(",");
        let (role, name) = (greeting.role, argument.as_str());
        let pick = |config: Config| {
            Ok::<_, Failure>(config.pick(registry, role, &[name])?.check(registry)?)
        };
        let is_kind = registry
            .find(role, name.split(':').next().unwrap_or(name))
            .is_some();
        // The config beside an old copy of this program may be too new for it to read.
        let mut plan = if is_kind && name.contains(':') {
            pick(ConfigArgs::no_file())?
        } else {
            match self.setup.load().and_then(pick) {
                Err(_) if is_kind && !self.setup.is_given() => pick(ConfigArgs::no_file())?,
                picked => picked?,
            }
        };
        let kind = registry.find(role, plan.entrants(role)[0].kind());
        if kind.is_some_and(|(_, kind)| kind.is_external) {
            return Err(Failure::bad_input(format_args!(
                "`{name}` is a program already; `bot` serves compiled-in kinds, like `expectimax:depth=3`"
            )));
        }

        plan.rules = greeting.rules.clone();
        plan.process_context.is_bot_process = true;
        plan.entrants[role][0].picks_value = greeting.picks_value;
        let (_, make_seat) = prepare_first(plan, role, &Cancel::new(), &mut |_| {})?;
        let mut seat = make_seat(&Clock::System);
        seat.listen(Box::new(ToLog));
        Ok(BotServer::new(greeting, seat))
    }
}

/// The referee logs standard error.
struct ToLog;

impl Listener for ToLog {
    fn hear(&mut self, _: Moment, lines: &str) {
        Console::note(lines.trim_end());
    }
}
