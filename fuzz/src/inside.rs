//! Ways in to the parsers that the public API does not reach.

use std::path::Path;

use arena2048::registry::Cancel;
use arena2048::{Role, Rules, Tile};
use arena2048_ai::exact::{Answers, Cache};
use arena2048_ai::learn::{RoundLimits, Trainer};
use arena2048_game::sys::{Clock, Pipe};
use arena2048_tournament::bots::{BotServer, Greeting};
use arena2048_tournament::config::Config;
use arena2048_tournament::results::{self, Replay, Review};
use arena2048_tournament::runner::prepare_first;

use crate::{REGISTRY, shown};

// These are private to their crate, and so are compiled once more. Only their readers are used.
#[allow(dead_code)]
#[path = "../../crates/tournament/src/bots/log_buffer.rs"]
mod log_buffer;
#[path = "../../crates/tournament/src/bots/output.rs"]
mod output;
#[allow(dead_code)]
#[path = "../../crates/tournament/src/bots/protocol.rs"]
mod protocol;

/// A PLAYER or COMPUTER argument.
pub fn pick(config: &str, role: Role, argument: &str) {
    let registry = REGISTRY.clone().into();
    let picked = Config::parse(config)
        .unwrap()
        .pick(&registry, role, &[argument]);
    shown(picked.and_then(|config| config.check(&registry)));
}

/// What the referee makes of each line, when a bot's output comes in pieces of `size`.
pub fn hear_bot(output: &[u8], size: usize) -> Vec<String> {
    let (mut lines, mut heard) = (output::BotOutput::default(), Vec::new());
    for piece in output.chunks(size) {
        lines.push(Pipe::Stderr, piece);
        for part in piece.split_inclusive(|&byte| byte == b'\n') {
            lines.push(Pipe::Stdout, part);
            if let Some(output::StdoutLine::Text(line)) = lines.take() {
                let mut numbers = Default::default();
                protocol::read_numbers(&line, 1, &mut numbers);
                let readings = (
                    numbers,
                    protocol::read_ready(&line),
                    protocol::read_reply(Role::Player, false, &line),
                    protocol::read_reply(Role::Computer, true, &line),
                );
                heard.push(format!("{readings:?}"));
            }
        }
    }
    lines.finish();
    heard.extend(lines.unfinished());
    heard.extend(lines.log.last_errors());
    heard
}

/// What `bot` does with the referee's lines.
pub fn serve(config: &str, input: &str) -> Option<()> {
    let mut lines = input.lines();
    let greeting: Greeting = lines.next()?.parse().ok()?;
    let mut plan = Config::parse(config)
        .unwrap()
        .check(&REGISTRY.clone().into())
        .unwrap();
    plan.rules = greeting.rules.clone();
    plan.entrants[greeting.role][0].picks_value = greeting.picks_value;
    let (_, make_seat) = prepare_first(plan, greeting.role, &Cancel::new(), &mut |_| {}).ok()?;
    let mut server = BotServer::new(greeting, make_seat(&Clock::System));
    lines.try_for_each(|line| server.respond(line).ok().map(drop))
}

/// What `train --resume` does, for a few moves.
pub fn train_on(rules: &Rules, weights: &Path) -> Option<()> {
    let mut trainer = Trainer::resume(rules, weights).ok()?;
    let goal = RoundLimits {
        games: trainer.games().saturating_add(2),
        moves: trainer.moves().saturating_add(20),
        ..RoundLimits::ENDLESS
    };
    trainer.train(goal, 1, &Cancel::new()).ok().map(drop)
}

/// What `solve --tile` finds with this cache.
pub fn solve(rules: &Rules, tile: Tile, cache: &Path) -> String {
    let answers = Answers::of(rules, Some(tile), &Cache::at(cache), &|_| Ok(()));
    format!("{answers:?}")
}

pub fn load_review(folder: &Path, replay: &Replay) {
    let _ = Review::load(folder, replay);
}

pub fn merge(folders: &[&Path], out: &Path) -> Result<(), results::FolderError> {
    results::merge(folders, out).map(drop)
}

pub fn write_moves(folder: &Path) -> Result<u64, results::FolderError> {
    results::write_moves(folder)
}
