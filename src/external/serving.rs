//! The bot's half of the protocol, for a compiled-in kind: reading what the referee writes.

use std::str::FromStr;
use std::time::Duration;

use super::protocol::VERSION;
use crate::agent::{Question, Role};
use crate::game::{Answer, Briefing, ClockKind, Outcome, Reply, Seat, TimeControl};
use crate::rules::{Preset, Rules, Size, Tile};

/// A line from the referee.
#[derive(Clone, Copy)]
struct Message<'a>(&'a str);

impl Message<'_> {
    fn word(&self) -> &str {
        self.0.split_whitespace().next().unwrap_or_default()
    }

    fn optional<T: FromStr>(self, key: &str) -> Result<Option<T>, String> {
        let mut fields = self
            .0
            .split_whitespace()
            .filter_map(|field| field.split_once('='));
        let text = fields.find_map(|(name, text)| (name == key).then_some(text));
        let parse = |text: &str| {
            text.parse()
                .map_err(|_| format!("cannot read {key}={text}"))
        };
        text.map(parse).transpose()
    }

    fn or<T: FromStr>(self, key: &str, default: T) -> Result<T, String> {
        Ok(self.optional(key)?.unwrap_or(default))
    }
}

/// What the referee says in its first line. Whatever it leaves out is as in the original game.
pub(crate) struct Greeting {
    pub role: Role,
    pub rules: Rules,
    time: TimeControl,
    pub picks_value: bool,
}

impl FromStr for Greeting {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let line = Message(line);
        if line.word() != "arena" {
            return Err(format!(
                "expected a line like `arena protocol={VERSION} role=player`"
            ));
        }
        match line.or("protocol", VERSION)? {
            VERSION => {}
            0 => return Err("there is no protocol=0".to_owned()),
            newer => {
                return Err(format!(
                    "protocol={newer} is newer than this program's {VERSION}; upgrade arena2048"
                ));
            }
        }
        let is = |key, word| Ok::<_, String>(line.or(key, String::new())? == word);
        let millis = |key| {
            let time = Duration::try_from_secs_f64(line.or(key, 0.0)? / 1000.0);
            time.map_err(|error| format!("{key}: {error}"))
        };
        let time = TimeControl::default()
            .turn(Some(millis("turn_ms")?).filter(|time| !time.is_zero()))
            .allowance(millis("allowance_ms")?)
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

fn read_rules(line: Message) -> Result<Rules, String> {
    // Every rule is spelt out, so a preset from a later version does no harm.
    let name = line.or("preset", String::new())?;
    let preset = Preset::ALL
        .into_iter()
        .find(|preset| preset.as_str() == name);
    let usual = Rules::from(preset.unwrap_or(Preset::Classic));
    let size = Size::new(line.or("rows", 4)?, line.or("cols", 4)?);
    let win_tile = Tile::new(line.or("win_tile", usual.win_tile().value())?);
    let mut rules = Rules::builder(usual.preset())
        .size(size.map_err(|error| error.to_string())?)
        .four_chance(line.or("four_chance", usual.four_chance())?)
        .start_tiles(line.or("start_tiles", usual.start_tiles())?)
        .tiles_per_turn(line.or("tiles_per_turn", usual.tiles_per_turn())?)
        .win_tile(win_tile.ok_or("win_tile is not a tile")?)
        .stop_at_win(line.or("stop_at_win", usual.stop_at_win())?)
        .allow_idle_moves(line.or("allow_idle_moves", usual.allow_idle_moves())?)
        .max_moves(line.or("max_moves", usual.max_moves())?);
    if let Some(chance) = line.optional("start_four_chance")? {
        rules = rules.start_four_chance(chance);
    }
    rules.build().map_err(|error| error.to_string())
}

/// Answers the referee from a seat.
pub(crate) struct Servant {
    greeting: Greeting,
    seat: Box<dyn Seat>,
    is_playing: bool,
}

/// What to do about a line.
pub(crate) enum Response {
    Nothing,
    Say(String),
    Quit,
}

impl Servant {
    /// Making an agent then counts as start-up, as it does in-process, and not as its first turn.
    pub const READY: &str = "ready each_game=true\n";

    pub fn new(greeting: Greeting, seat: Box<dyn Seat>) -> Self {
        let is_playing = false;
        Self {
            greeting,
            seat,
            is_playing,
        }
    }

    /// An error is the reason to give up.
    pub fn respond(&mut self, line: &str) -> Result<Response, String> {
        let line = Message(line);
        match (line.word(), self.greeting.role) {
            ("game", _) => {
                self.start(line.or("seed", 0)?)?;
                Ok(Response::Say("ready\n".to_owned()))
            }
            ("move", Role::Player) | ("place", Role::Computer) => {
                self.reply(line).map(Response::Say)
            }
            ("move" | "place", role) => Err(format!("`{}` is not asked of a {role}", line.word())),
            ("end", _) => {
                self.end(line.or("score", 0)?);
                Ok(Response::Nothing)
            }
            ("quit", _) => Ok(Response::Quit),
            _ => Ok(Response::Nothing),
        }
    }

    fn start(&mut self, seed: u32) -> Result<(), String> {
        self.end(0);
        self.is_playing = true;
        let briefing = Briefing {
            role: self.greeting.role,
            rules: &self.greeting.rules,
            time: &self.greeting.time,
            picks_value: self.greeting.picks_value,
            seed,
            game: 0,
        };
        self.seat.start(&briefing).map_err(|fault| fault.what)
    }

    fn end(&mut self, score: u64) {
        if std::mem::take(&mut self.is_playing) {
            // A compiled-in agent is not told how its game ended.
            self.seat.end(score, Outcome::NoMoves);
        }
    }

    fn reply(&mut self, line: Message) -> Result<String, String> {
        if !self.is_playing {
            self.start(0)?;
        }
        let Greeting {
            role,
            rules,
            time,
            picks_value,
        } = &self.greeting;
        let question = Question {
            grid: line.optional("grid")?.ok_or("expected grid=...")?,
            rules,
            score: line.or("score", 0)?,
            number: line.or("turn", 1)?,
            tiles_to_place: line.or("tiles", usize::from(*role == Role::Computer))?,
            picks_value: *picks_value,
        };
        let grid = question.grid;
        let is_stuck = [grid.legal_moves().is_empty(), grid.empty_cells().is_empty()];
        if grid.size() != rules.size() || is_stuck[*role as usize] {
            return Err(format!(
                "{grid} is no {} grid on which a {role} can move",
                rules.size()
            ));
        }

        let Answer {
            reply, cut_short, ..
        } = self.seat.ask(&question, time);
        let words = match reply.map_err(|fault| fault.what)? {
            Reply::Slide(direction) => direction.to_string(),
            Reply::Place(placement) => {
                let value = placement.tile().map(|tile| format!(" {tile}"));
                let cell = placement.cell();
                format!(
                    "{} {}{}",
                    cell.row(),
                    cell.column(),
                    value.unwrap_or_default()
                )
            }
        };
        Ok(words + if cut_short { " cut_short=true\n" } else { "\n" })
    }
}
