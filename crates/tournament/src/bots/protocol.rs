//! The referee's half of the protocol: the lines that it writes, and those that it reads back.
//! docs/reference/protocol.md describes it.

use std::fmt::Write;
use std::time::Duration;

use arena2048_game::agent::{Analysis, Placement, Question, ReportedNumbers, Role};
use arena2048_game::referee::{Briefing, Fault, Offence, Outcome, Reply};
use arena2048_game::rules::{Cell, Direction, Tile};

pub(super) const VERSION: u32 = 1;

/// The most of a bad reply that is quoted.
const LONGEST_QUOTE: usize = 200;

/// Names the line that our own set-up prints before it runs any of a bot's code. This is between
/// parts of the arena, and no part of the protocol.
pub const HAND_OVER_VARIABLE: &str = "ARENA2048_HAND_OVER";
pub(super) const HAND_OVER: &str = "# arena2048 hands over to the bot";

pub(super) const QUIT: &str = "quit\n";

pub fn greeting(briefing: &Briefing) -> String {
    let Briefing { rules, time, .. } = briefing;
    let mut line = format!(
        "arena protocol={VERSION} role={} rows={} cols={}",
        briefing.role.as_str(),
        rules.size().rows(),
        rules.size().columns(),
    );
    for (key, value) in rules.fields().iter().filter(|(key, _)| *key != "size") {
        line += &format!(" {key}={value}");
    }
    let clock = time.clock.as_str();
    format!(
        "{line} preset={} turn_ms={} allowance_ms={} clock={clock} picks_value={}\n",
        rules.preset(),
        millis(time.turn.unwrap_or_default()),
        millis(time.allowance),
        briefing.picks_value,
    )
}

fn millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

pub(super) fn game(seed: u32) -> String {
    format!("game seed={seed}\n")
}

/// Writes into `line`, so that a turn allocates nothing. It is built piece by piece, since a
/// formatter would take a tenth of a quick bot's turn.
pub(super) fn request(role: Role, question: &Question, bank: Duration, line: &mut String) {
    fn push_number(line: &mut String, key: &str, number: u64) {
        line.push_str(key);
        line.push_str(itoa::Buffer::new().format(number));
    }
    line.clear();
    line.push_str(match role {
        Role::Player => "move grid=",
        Role::Computer => "place grid=",
    });
    let _ = write!(line, "{}", question.grid);
    push_number(line, " score=", question.score);
    if role == Role::Player {
        line.push_str(" legal=");
        for (index, direction) in question.grid.legal_moves().enumerate() {
            if index > 0 {
                line.push(',');
            }
            line.push_str(direction.as_str());
        }
    }
    push_number(line, " turn=", question.number);
    if role == Role::Computer {
        push_number(line, " tiles=", question.tiles_to_place as u64);
    }
    if !bank.is_zero() {
        let _ = write!(line, " bank_ms={}", millis(bank));
    }
    line.push('\n');
}

/// Changes a request into one that asks for the value of each move.
pub(super) fn ask_for_values(request: &mut String) {
    request.insert_str(request.len() - 1, " values=true");
}

pub(super) fn end(score: u64, outcome: Outcome) -> String {
    format!("end score={score} outcome={outcome}\n")
}

/// Reads `ready`, and says whether the bot will say it again after each `game`.
pub(super) fn read_ready(line: &str) -> Result<bool, Fault> {
    let mut words = plain_words(line)?;
    match (words.next(), words.next()) {
        (Some(word), None) if word.eq_ignore_ascii_case("ready") => Ok(is_set(line, "each_game")),
        _ => Err(unreadable(line, "`ready`")),
    }
}

/// Whether a bot's first reply is this line: `ready`, an `error`, or by mistake a move.
pub(super) fn answers_greeting(line: &str) -> bool {
    let is_move = read_reply(Role::Player, false, line).is_ok();
    read_ready(line).is_ok() || read_error(line).is_some() || is_move
}

/// Reads a move or a placement, and whether the clock cut short the search for it.
pub fn read_reply(role: Role, picks_value: bool, line: &str) -> Result<(Reply, bool), Fault> {
    // Nearly every reply is one word.
    if role == Role::Player
        && line.len() <= "right".len()
        && let Ok(direction) = line.parse()
    {
        return Ok((Reply::Slide(direction), false));
    }
    let mut words = plain_words(line)?;
    let words: [_; 4] = std::array::from_fn(|_| words.next());
    let reply = match (role, words) {
        (Role::Player, [Some(word), None, ..]) => word.parse().ok().map(Reply::Slide),
        (Role::Computer, [Some(row), Some(column), value, None]) => {
            read_placement(row, column, value, picks_value).map(Reply::Place)
        }
        _ => None,
    };
    let expected = match role {
        Role::Player => "up, down, left or right",
        Role::Computer if picks_value => "ROW COL, or ROW COL and 2 or 4",
        Role::Computer => "ROW COL",
    };
    let reply = reply.ok_or_else(|| unreadable(line, expected))?;
    Ok((reply, is_set(line, "cut_short")))
}

/// The fields of a reply that hold numbers.
fn numeric_fields(line: &str) -> impl Iterator<Item = (&str, f64)> {
    line.split_ascii_whitespace().filter_map(|field| {
        let (key, value) = field.split_once('=')?;
        Some((key, value.parse().ok()?))
    })
}

/// Adds the numbers that the reply to `turn` reports.
pub fn read_numbers(line: &str, turn: u64, numbers: &mut ReportedNumbers) {
    numeric_fields(line).for_each(|(name, number)| numbers.set(turn, name, number));
}

/// The values in a reply that chose `best`. `None` unless every legal move has one.
pub fn read_values(line: &str, question: &Question, best: Direction) -> Option<Analysis> {
    let field = |wanted: &str| Some(numeric_fields(line).find(|(key, _)| *key == wanted)?.1);
    let rated = |direction: Direction| Some((direction, field(direction.as_str())?));
    let values: Option<Vec<_>> = question.grid.legal_moves().map(rated).collect();
    let mut analysis = Analysis::from_values(values?);
    analysis.best = Some(best);
    analysis.depth = field("depth").unwrap_or(0.0) as u8;
    Some(analysis)
}

fn read_placement(
    row: &str,
    column: &str,
    value: Option<&str>,
    picks_value: bool,
) -> Option<Placement> {
    let placement = Placement::at(Cell::new(row.parse().ok()?, column.parse().ok()?));
    match value.map(str::parse).transpose().ok()? {
        Some(value) if picks_value => Some(placement.with_tile(Tile::new(value)?)),
        _ => Some(placement),
    }
}

/// Reads `error REASON`, with which a bot gives up.
pub(super) fn read_error(line: &str) -> Option<Fault> {
    let (word, reason) = line.split_once(' ')?;
    (word == "error").then(|| Fault::new(Offence::Crash, reason))
}

/// The words of a line that are not `key=value` fields, unless the bot is giving up.
fn plain_words(line: &str) -> Result<impl Iterator<Item = &str>, Fault> {
    let words = line.split_ascii_whitespace();
    read_error(line).map_or(Ok(words.filter(|word| !word.contains('='))), Err)
}

fn is_set(line: &str, key: &str) -> bool {
    let mut words = line.split_ascii_whitespace();
    words.any(|word| word.split_once('=') == Some((key, "true")))
}

fn unreadable(line: &str, expected: &str) -> Fault {
    let what = format!("replied {}; expected {expected}", quote(line));
    Fault::new(Offence::Illegal, what)
}

pub(super) fn quote(line: &str) -> String {
    match line.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{:?}...", &line[..end]),
        None => format!("{line:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_are_read_as_people_write_them() {
        for line in ["left", "LEFT", "l", "L", "left depth=3"] {
            let read = read_reply(Role::Player, false, line);
            assert_eq!(read, Ok((Reply::Slide(Direction::Left), false)), "{line}");
        }
        let cut_short = read_reply(Role::Player, false, "up cut_short=true");
        assert_eq!(cut_short, Ok((Reply::Slide(Direction::Up), true)));

        let cell = Placement::at(Cell::new(1, 3));
        let place = |picks_value, line| read_reply(Role::Computer, picks_value, line).unwrap().0;
        assert_eq!(place(true, "1 \t 3"), Reply::Place(cell));
        assert_eq!(
            place(true, "1 3 4"),
            Reply::Place(cell.with_tile(Tile::FOUR))
        );
        assert_eq!(place(false, "1 3 7"), Reply::Place(cell));
    }

    #[test]
    fn anything_else_is_illegal_and_quoted() {
        let players = ["2", "le", "left right", "depth=3", "ready", "\u{1b}[2J"];
        let computers = ["1", "-1 0", "1,3", "1 3 3", "1 3 two", "1 3 2 2", "left"];
        let players = players.map(|line| (Role::Player, line));
        let computers = computers.map(|line| (Role::Computer, line));
        for (role, line) in players.into_iter().chain(computers) {
            let fault = read_reply(role, true, line).unwrap_err();
            assert_eq!(fault.offence, Offence::Illegal);
            assert!(fault.what.contains(&format!("{line:?}")), "{}", fault.what);
        }
    }
}
