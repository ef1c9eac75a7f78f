//! Ways in to the parsers that are private. The library has this module only when `fuzz/run`
//! builds it.
#![allow(dead_code, missing_docs)]

use std::path::Path;

use crate::exact::{Answers, Cache};
use crate::external::{Greeting, Servant};
use crate::learn::{RoundLimits, Trainer};
use crate::registry::Cancel;
use crate::results::{self, Replay, Review};
use crate::sys::{Clock, Pipe};
use crate::tournament::prepare_first;
use crate::{Config, Registry, Role, Rules, Tile};

// These are private even to the rest of the library, and so are compiled once more.
#[path = "../src/external/chatter.rs"]
mod chatter;
#[path = "../src/external/lines.rs"]
mod lines;
#[path = "../src/external/protocol.rs"]
mod protocol;

/// A PLAYER or COMPUTER argument.
pub fn pick(config: Config, registry: &Registry, role: Role, argument: &str) -> Result<(), String> {
    let picked = config.pick(registry, role, &[argument]);
    let plan = picked.and_then(|config| config.check(registry));
    plan.map(drop).map_err(|error| error.to_string())
}

/// What the referee makes of each line, when a bot's output comes in pieces of `size`.
pub fn hear_bot(output: &[u8], size: usize) -> Vec<String> {
    let (mut lines, mut heard) = (lines::Lines::default(), Vec::new());
    for piece in output.chunks(size) {
        lines.push(Pipe::Stderr, piece);
        for part in piece.split_inclusive(|&byte| byte == b'\n') {
            lines.push(Pipe::Stdout, part);
            if let Some(lines::Said::Line(line)) = lines.take() {
                let readings = (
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
    heard.extend(lines.chatter.last_errors());
    heard
}

/// What `bot` does with the referee's lines.
pub fn serve(config: &Config, registry: &Registry, input: &str) -> Option<()> {
    let mut lines = input.lines();
    let greeting: Greeting = lines.next()?.parse().ok()?;
    let mut plan = config.check(registry).unwrap();
    plan.rules = greeting.rules.clone();
    plan.entrants[greeting.role as usize][0].picks_value = greeting.picks_value;
    let (_, make_seat) = prepare_first(plan, greeting.role, &Cancel::new(), &mut |_| {}).ok()?;
    let mut servant = Servant::new(greeting, make_seat(&Clock::System));
    lines.try_for_each(|line| servant.respond(line).ok().map(drop))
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
