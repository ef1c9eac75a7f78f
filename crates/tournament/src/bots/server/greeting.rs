//! The referee's first line, as a bot reads it.

use std::str::FromStr;

use arena2048_game::agent::Role;
use arena2048_game::referee::{ClockKind, TimeControl};
use arena2048_game::rules::{Preset, Rules, Size, Tile};

use super::error::ServeError;
use super::message::Message;
use crate::bots::protocol::VERSION;

/// What the referee says in its first line. Whatever it leaves out is as in the original game.
pub struct Greeting {
    pub role: Role,
    pub rules: Rules,
    pub(super) time: TimeControl,
    pub picks_value: bool,
}

impl FromStr for Greeting {
    type Err = ServeError;

    fn from_str(line: &str) -> Result<Self, ServeError> {
        let line = Message(line);
        if line.word() != "arena" {
            return Err(ServeError::NoGreeting);
        }
        match line.or("protocol", VERSION)? {
            VERSION => {}
            0 => return Err(ServeError::ProtocolZero),
            newer => return Err(ServeError::NewerProtocol(newer)),
        }
        let is = |key, word| Ok::<_, ServeError>(line.or(key, String::new())? == word);
        let time = TimeControl::default()
            .turn(Some(line.millis("turn_ms")?).filter(|time| !time.is_zero()))
            .allowance(line.millis("allowance_ms")?)
            .startup(None)
            .clock(if is("clock", "cpu")? {
                ClockKind::Cpu
            } else {
                ClockKind::Wall
            });
        Ok(Self {
            role: if is("role", "computer")? {
                Role::Computer
            } else {
                Role::Player
            },
            rules: read_rules(line)?,
            time,
            picks_value: line.or("picks_value", false)?,
        })
    }
}

fn read_rules(line: Message) -> Result<Rules, ServeError> {
    // Every rule is given, so a preset from a later version does no harm.
    let name = line.or("preset", String::new())?;
    let preset = Preset::ALL
        .into_iter()
        .find(|preset| preset.as_str() == name);
    let usual = Rules::from(preset.unwrap_or(Preset::Classic));
    let size = Size::new(line.or("rows", 4)?, line.or("cols", 4)?);
    let win_tile = line.or("win_tile", usual.win_tile().value())?;
    let mut rules = Rules::builder(usual.preset())
        .size(size?)
        .four_chance(line.or("four_chance", usual.four_chance())?)
        .start_tiles(line.or("start_tiles", usual.start_tiles())?)
        .tiles_per_turn(line.or("tiles_per_turn", usual.tiles_per_turn())?)
        .win_tile(Tile::new(win_tile).ok_or(ServeError::BadWinTile(win_tile))?)
        .stop_at_win(line.or("stop_at_win", usual.stop_at_win())?)
        .allow_idle_moves(line.or("allow_idle_moves", usual.allow_idle_moves())?)
        .max_moves(line.or("max_moves", usual.max_moves())?);
    if let Some(chance) = line.optional("start_four_chance")? {
        rules = rules.start_four_chance(chance);
    }
    Ok(rules.build()?)
}
