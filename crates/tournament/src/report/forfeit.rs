//! A forfeit, laid out for a page: the exception first, and what the bot printed as lines.

use std::path::Path;

use arena2048_game::agent::{ByRole, Role};
use serde::Serialize;

use super::{Report, words};
use crate::results::Log;

/// In a detail, this comes before the last lines of standard error, which ` | ` joins.
const BEFORE_LAST_ERRORS: &str = "; stderr ends: ";
const LONGEST_LINE: usize = 400;

#[derive(Clone, Debug, Default, Serialize)]
pub struct ForfeitText {
    /// The line of `printed` that names the error, or else empty.
    pub exception: String,
    /// What the referee saw.
    pub what: String,
    pub printed: Vec<String>,
}

/// The games of one pairing that were forfeited in one way, and the first of them.
#[derive(Debug, Serialize)]
pub struct ForfeitExample<'a> {
    pub player: &'a str,
    pub computer: &'a str,
    pub rules: &'a str,
    pub outcome: &'static str,
    pub count: u64,
    pub game: Option<u64>,
    pub text: ForfeitText,
}

impl Report {
    /// The `most` most common.
    #[doc(hidden)]
    pub fn forfeit_examples(&self, most: usize) -> Vec<ForfeitExample<'_>> {
        let all = self
            .standings()
            .flat_map(|row| row.totals.forfeits.iter().map(move |some| (row, some)));
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|(_, some)| std::cmp::Reverse(some.count));
        let runs = self.sources.iter().filter(|source| source.is_run);
        let folders = Vec::from_iter(runs.flat_map(|source| source.games_file.parent()));
        let examples = all.into_iter().take(most).map(|(row, some)| {
            let (player, computer) = (row.player(), row.computer());
            let mut text = ForfeitText::of(&some.detail);
            // Of several runs, it is not known which has played the game.
            if let ([folder], Some((game, role))) =
                (&folders[..], some.game.zip(some.outcome.forfeited_by()))
            {
                text = text.with_log(folder, ByRole { player, computer }, role, game);
            }
            let (rules, outcome, count, game) =
                (row.rules(), some.outcome.as_str(), some.count, some.game);
            ForfeitExample {
                player,
                computer,
                rules,
                outcome,
                count,
                game,
                text,
            }
        });
        examples.collect()
    }
}

impl ForfeitText {
    /// From a game's `detail` alone.
    pub fn of(detail: &str) -> Self {
        let (what, errors) = detail
            .split_once(BEFORE_LAST_ERRORS)
            .unwrap_or((detail, ""));
        let errors = Vec::from_iter(errors.split(" | ").filter(|line| !line.is_empty()));
        Self {
            exception: exception_in(&errors).map(shown).unwrap_or_default(),
            what: shown(what),
            printed: errors.into_iter().map(shown).collect(),
        }
    }

    /// With the lines from the log of whoever forfeited, if the run in `folder` has those.
    pub fn with_log(mut self, folder: &Path, names: ByRole<&str>, role: Role, game: u64) -> Self {
        let opponent = if role == Role::Player {
            names.computer
        } else {
            names.player
        };
        let log = Log::new(folder, role, names[role]).read();
        let lines = log.before_forfeit(game, opponent);
        // The detail may have been cut before its exception.
        if let Some(exception) = exception_in(&lines).filter(|_| !self.printed.is_empty()) {
            self.exception = shown(exception);
        }
        if !lines.is_empty() {
            self.printed = lines.into_iter().map(shown).collect();
        }
        self
    }
}

fn shown(line: &str) -> String {
    words::shortened(&line.replace('\t', "    "), LONGEST_LINE)
}

/// Python puts it last. Java, Node.js and Rust put a stack after it.
fn exception_in<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let names_error = |line: &&str| {
        let first_words = line.split(':').next().unwrap_or_default();
        !line.starts_with("at ")
            && !line.starts_with("File ")
            && ["Error", "Exception", "panicked", "error"]
                .iter()
                .any(|it| first_words.contains(it))
    };
    let lines = lines.iter().map(|line| line.trim());
    lines
        .clone()
        .rfind(names_error)
        .or(lines.clone().next_back())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exception_is_found_wherever_a_language_puts_it() {
        for (errors, exception) in [
            (
                "File \"ErrorBot.py\", line 2 | raise KeyError(1) | KeyError: 1",
                "KeyError: 1",
            ),
            (
                "TypeError: no | at onError (a.js:1:2) | Node.js v20",
                "TypeError: no",
            ),
            ("first words | last words", "last words"),
        ] {
            let text = ForfeitText::of(&format!(
                "turn 3: exited with status 1{BEFORE_LAST_ERRORS}{errors}"
            ));
            assert_eq!(
                (&*text.exception, &*text.what),
                (exception, "turn 3: exited with status 1")
            );
            assert_eq!(text.printed.join(" | "), errors);
        }
    }
}
