//! Playing and watching without a terminal: reads one move a line, and prints plain grids.

use std::io::{self, BufRead, Read};

use arena2048_game::random::Deal;
use arena2048_game::rules::Direction;

use super::console::Console;
use super::game_text;
use super::play_session::{ActionResult, Participants, PlayAction, PlaySession, PlayState};
use crate::live::Transcript;

const MAX_LINE_BYTES: u64 = 4096;

/// The letters that stand for the moves, in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveKeys([&'static str; 4]);

impl MoveKeys {
    pub const INITIALS: Self = Self(["u", "d", "l", "r"]);
    pub const WASD: Self = Self(["w", "s", "a", "d"]);

    /// The move that `word` names, by its key or in full.
    fn read(self, word: &str) -> Option<Direction> {
        let mut moves = Direction::ALL.into_iter().zip(self.0);
        let found = moves.find(|(direction, key)| word == *key || word == direction.as_str());
        found.map(|(direction, _)| direction)
    }

    fn describe_mistake(self, word: &str, line: &str) -> String {
        let found: String = line.trim().chars().take(40).collect();
        let help = match Self::WASD.read(word) {
            Some(_) => "; to move with w, a, s and d, add --keys wasd",
            None => "",
        };
        format!(
            "expected up, down, left, right (or {}), undo, hint, auto, restart, new or quit; \
             found {found:?}{help}",
            self.0.join(", ")
        )
    }
}

/// Plays the watched Player's game to its end, or follows `input` to its end. Returns how many
/// lines of input were not understood.
pub(crate) fn play_by_lines(
    participants: Participants,
    deal: Deal,
    keys: MoveKeys,
    mut input: impl BufRead,
    console: &mut Console,
) -> io::Result<u64> {
    let (is_watched, transcript) = (participants.is_watched, participants.transcript.clone());
    let mut session = PlaySession::new(participants, deal);
    let mut printer = Printer {
        is_watched,
        transcript,
        shown: None,
    };
    printer.print(session.state(), console)?;

    if is_watched {
        while session.state().end.is_none() && console.has_reader() {
            printer.print(session.apply(PlayAction::Step), console)?;
        }
        return Ok(0);
    }

    let mut bad_lines = 0;
    for number in 1_u64.. {
        let Some(line) = read_line(&mut input)?.filter(|_| console.has_reader()) else {
            break;
        };
        let word = line.trim_start_matches('\u{feff}').trim().to_lowercase();
        let action = match word.as_str() {
            _ if word.is_empty() || word.starts_with('#') => continue,
            "quit" | "q" => break,
            "undo" => PlayAction::Undo,
            "hint" => PlayAction::Hint,
            "auto" => PlayAction::Step,
            "restart" => PlayAction::Restart,
            "new" => PlayAction::NextDeal,
            _ => match keys.read(&word) {
                Some(direction) => PlayAction::Slide(direction),
                None => {
                    let mistake = keys.describe_mistake(&word, &line);
                    Console::warn(format_args!("line {number}: {mistake}"));
                    bad_lines += 1;
                    continue;
                }
            },
        };
        let state = session.apply(action);
        match &state.result {
            ActionResult::Ignored(why) => Console::note(format_args!("line {number}: {why}")),
            ActionResult::Failed(why) => Console::warn(format_args!("line {number}: {why}")),
            ActionResult::Hint(hint) => console.print(&format!("\n{hint}\n"))?,
            ActionResult::Done => printer.print(state, console)?,
        }
        print_agent_output(&printer.transcript);
    }
    Ok(bad_lines)
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}

struct Printer {
    is_watched: bool,
    transcript: Transcript,
    shown: Option<PlayState>,
}

impl Printer {
    /// Prints what is new in `state`.
    fn print(&mut self, state: PlayState, console: &mut Console) -> io::Result<()> {
        print_agent_output(&self.transcript);
        let shown = self.shown.take();
        let mut text = String::new();
        if shown.as_ref().is_none_or(|old| old.title != state.title) {
            let gap = if shown.is_some() { "\n" } else { "" };
            text += &format!("{gap}{}\n", state.title);
        }
        // A Player's forfeit leaves the grid as it was.
        let is_forfeit = |old: &PlayState| old.frame == state.frame && state.end.is_some();
        if !shown.as_ref().is_some_and(is_forfeit) {
            text += &format!("\n{}", game_text::position(&state.frame, &state.rules));
        }
        let announcement = state.announcement(self.is_watched);
        if let Some(line) = &announcement
            && announcement != shown.and_then(|old| old.announcement(self.is_watched))
        {
            text += &format!("{line}\n");
        }
        self.shown = Some(state);
        console.print(&text)
    }
}

/// Copies to standard error what agents have printed since the last call.
pub(crate) fn print_agent_output(transcript: &Transcript) {
    transcript.take().into_iter().for_each(Console::note);
}
