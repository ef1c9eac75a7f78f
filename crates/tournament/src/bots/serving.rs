//! The bot's half of the protocol, for a compiled-in kind: reading what the referee writes.

mod greeting;
mod message;

use arena2048_game::agent::{Question, Role};
use arena2048_game::referee::{Answer, Briefing, Outcome, Reply, Seat};
pub use greeting::Greeting;
use message::Message;

/// Answers the referee from a seat.
pub struct Servant {
    greeting: Greeting,
    seat: Box<dyn Seat>,
    is_playing: bool,
}

/// What to do about a line.
pub enum Response {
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
