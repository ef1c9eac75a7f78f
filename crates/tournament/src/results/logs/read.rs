//! Reading back what a Player printed before a forfeit.

use std::fs;

use super::file::KEEP;
use super::log::Log;

const MOST_LINES: usize = 25;

/// The text of a log.
pub(crate) struct Printed(String);

impl Log {
    /// Empty if the entrant printed nothing.
    pub fn read(&self) -> Printed {
        let bytes = fs::read(&self.path).unwrap_or_default();
        Printed(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl Printed {
    /// The last lines before the forfeit of `game`, without their tags.
    pub fn before_forfeit(&self, game: u64, opponent: &str) -> Vec<&str> {
        let tags = [
            format!("game {game}, turn "),
            format!("game {game} against {opponent}, turn "),
        ];
        let untagged = |line| {
            let rest = tags.iter().find_map(|tag| str::strip_prefix(line, tag))?;
            let (turn, text) = rest.split_once(':')?;
            Some((
                turn.parse::<u64>().ok()?,
                text.strip_prefix(' ').unwrap_or(text),
            ))
        };
        let lines = Vec::from_iter(self.0.lines());
        // A game that was played again has several.
        let is_heading = |line: &&'_ str| {
            line.strip_prefix(KEEP)
                .is_some_and(|it| tags.iter().any(|tag| it.starts_with(tag)))
        };
        let Some(heading) = lines.iter().rposition(is_heading) else {
            return Vec::new();
        };
        let repeated = lines[heading + 1..]
            .iter()
            .map_while(|line| untagged(line.strip_prefix(KEEP)?.strip_prefix("  ")?));
        let repeated = Vec::from_iter(repeated.map(|(_, text)| text));

        let (mut later_turn, earlier) = (u64::MAX, lines[..heading].iter().rev());
        let own = earlier
            .take_while(|line| !is_heading(line))
            .flat_map(|line| untagged(line));
        let own = own.take_while(|&(turn, _)| turn <= std::mem::replace(&mut later_turn, turn));
        let mut own = Vec::from_iter(own.take(MOST_LINES).map(|(_, text)| text));
        own.reverse();
        // Of the middle of a long log, only the repeated lines are left.
        let ends_alike = own
            .last()
            .zip(repeated.last())
            .is_some_and(|(own, it)| own.starts_with(it));
        if ends_alike && own.len() >= repeated.len() {
            own
        } else {
            repeated
        }
    }
}
