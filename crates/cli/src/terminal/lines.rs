//! Playing and watching without a terminal: a move on each line in, plain grids out.

use std::io::{self, BufRead, Read};

use arena2048_game::random::Deal;
use arena2048_game::rules::Rules;

use super::sitting::{self, Cast, Order, Response, Sitting, Status};
use super::{Console, board};
use crate::live::{Frame, Transcript};

const LONGEST_LINE: u64 = 4096;
const WORDS: &str = "up, down, left, right (or u, d, l, r), undo, hint, auto, restart, new or quit";

/// Plays the watched Player's game to its end, or follows `input` to its end. Returns how many
/// lines of it made no sense.
pub(crate) fn play_by_lines(
    cast: Cast,
    deal: Deal,
    mut input: impl BufRead,
    console: &mut Console,
) -> io::Result<u64> {
    let (is_watched, transcript) = (cast.is_watched, cast.transcript.clone());
    let mut sitting = Sitting::new(cast, deal);
    let mut printer = Printer {
        is_watched,
        transcript,
        shown: None,
    };
    printer.print(sitting.status(), console)?;

    if is_watched {
        while sitting.status().end.is_none() && console.is_read() {
            printer.print(sitting.carry_out(Order::Step), console)?;
        }
        return Ok(0);
    }

    let mut nonsense = 0;
    for number in 1_u64.. {
        let Some(line) = read_line(&mut input)?.filter(|_| console.is_read()) else {
            break;
        };
        let word = line.trim_start_matches('\u{feff}').trim().to_lowercase();
        let order = match word.as_str() {
            _ if word.is_empty() || word.starts_with('#') => continue,
            "quit" | "q" => break,
            "undo" => Order::Undo,
            "hint" => Order::Hint,
            "auto" => Order::Step,
            "restart" => Order::Restart,
            "new" => Order::NextDeal,
            _ => match word.parse() {
                Ok(direction) => Order::Slide(direction),
                Err(_) => {
                    let found: String = line.trim().chars().take(40).collect();
                    Console::warn(format_args!(
                        "line {number}: expected {WORDS}; found {found:?}"
                    ));
                    nonsense += 1;
                    continue;
                }
            },
        };
        let status = sitting.carry_out(order);
        match &status.response {
            Response::Ignored(why) => Console::note(format_args!("line {number}: {why}")),
            Response::Failed(why) => Console::warn(format_args!("line {number}: {why}")),
            Response::Hint(hint) => console.print(&format!("\n{hint}\n"))?,
            Response::Done => printer.print(status, console)?,
        }
        pass_on(&printer.transcript);
    }
    Ok(nonsense)
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}

struct Printer {
    is_watched: bool,
    transcript: Transcript,
    shown: Option<Status>,
}

impl Printer {
    /// Prints what is new in `status`.
    fn print(&mut self, status: Status, console: &mut Console) -> io::Result<()> {
        pass_on(&self.transcript);
        let shown = self.shown.take();
        let mut text = String::new();
        if shown.as_ref().is_none_or(|old| old.title != status.title) {
            let gap = if shown.is_some() { "\n" } else { "" };
            text += &format!("{gap}{}\n", status.title);
        }
        // A Player's forfeit leaves the grid as it was.
        let has_forfeited = |old: &Status| old.frame == status.frame && status.end.is_some();
        if !shown.as_ref().is_some_and(has_forfeited) {
            text += &format!("\n{}", turn(&status.frame, &status.rules));
        }
        let verdict = status.verdict(self.is_watched);
        if let Some(news) = &verdict
            && verdict != shown.and_then(|old| old.verdict(self.is_watched))
        {
            text += &format!("{news}\n");
        }
        self.shown = Some(status);
        console.print(&text)
    }
}

/// Prints what agents have said to standard error.
pub(crate) fn pass_on(transcript: &Transcript) {
    transcript.take().into_iter().for_each(Console::note);
}

/// The figures, the move that led here, and the grid.
pub(super) fn turn(frame: &Frame, rules: &Rules) -> String {
    let mut parts = sitting::figures(frame, rules);
    parts.extend(
        frame
            .direction
            .map(|direction| format!("After {direction}")),
    );
    format!("{}\n{}", parts.join("   "), board::plain(frame))
}

/// What stays in the terminal when the full screen is left.
pub(super) fn summary(status: &Status, is_watched: bool) -> String {
    let verdict = status.verdict(is_watched).map(|verdict| verdict + "\n");
    let turn = turn(&status.frame, &status.rules);
    format!("{}\n{turn}{}", status.title, verdict.unwrap_or_default())
}
