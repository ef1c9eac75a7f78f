//! The bot's half of the protocol, for a compiled-in kind: reading what the referee writes.

mod error;
mod greeting;
mod message;

use arena2048_game::agent::{Question, Role};
use arena2048_game::referee::{Briefing, Outcome, Reply, Seat, SeatError};
use arena2048_game::rules::Direction;
pub use error::ServeError;
pub use greeting::Greeting;
use message::Message;

/// Answers the referee from a seat.
pub struct BotServer {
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

impl BotServer {
    /// The reply to the greeting. With `each_game`, making an agent counts as start-up, as it does
    /// in-process, and not as its first turn.
    pub const READY: &str = "ready each_game=true\n";

    pub fn new(greeting: Greeting, seat: Box<dyn Seat>) -> Self {
        let is_playing = false;
        Self {
            greeting,
            seat,
            is_playing,
        }
    }

    /// After an error, the bot should say why and exit.
    pub fn respond(&mut self, line: &str) -> Result<Response, ServeError> {
        let line = Message(line);
        match (line.word(), self.greeting.role) {
            ("game", _) => {
                self.start(line.or("seed", 0)?)?;
                Ok(Response::Say("ready\n".to_owned()))
            }
            ("move", Role::Player) | ("place", Role::Computer) => {
                self.reply(line).map(Response::Say)
            }
            ("move" | "place", role) => Err(ServeError::WrongRequest {
                request: line.word().to_owned(),
                role,
            }),
            ("end", _) => {
                self.end(line.or("score", 0)?);
                Ok(Response::Nothing)
            }
            ("quit", _) => Ok(Response::Quit),
            _ => Ok(Response::Nothing),
        }
    }

    fn start(&mut self, seed: u32) -> Result<(), ServeError> {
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
        Ok(self.seat.start(&briefing)?)
    }

    fn end(&mut self, score: u64) {
        if std::mem::take(&mut self.is_playing) {
            // A compiled-in agent is not told how its game ended.
            let _ = self.seat.end(score, Outcome::NoMoves);
        }
    }

    fn reply(&mut self, line: Message) -> Result<String, ServeError> {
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
            grid: line.optional("grid")?.ok_or(ServeError::NoGrid)?,
            rules,
            score: line.or("score", 0)?,
            number: line.or("turn", 1)?,
            tiles_to_place: line.or("tiles", usize::from(*role == Role::Computer))?,
            picks_value: *picks_value,
        };
        let grid = question.grid;
        let has_reply = match role {
            Role::Player => !grid.legal_moves().is_empty(),
            Role::Computer => !grid.empty_cells().is_empty(),
        };
        if grid.size() != rules.size() || !has_reply {
            let (size, role) = (rules.size(), *role);
            return Err(ServeError::UnplayableGrid { grid, size, role });
        }

        let time = time.bank(line.millis("bank_ms")?);
        let (answer, analysis) = if line.or("values", false)? {
            self.seat.rate(&question, &time)
        } else {
            (self.seat.ask(&question, &time), None)
        };
        let mut words = match answer.reply.map_err(SeatError::Forfeit)? {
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
        if answer.cut_short {
            words += " cut_short=true";
        }
        for direction in Direction::ALL {
            let value = analysis.and_then(|analysis| analysis.value(direction));
            words.extend(value.map(|value| format!(" {direction}={value:?}")));
        }
        for series in self.seat.take_numbers().series() {
            words += &format!(" {}={}", series.name, series.total());
        }
        Ok(words + "\n")
    }
}
