//! An entrant's log: each line that it printed, tagged with the game and the turn.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use arena2048_game::agent::Role;
use arena2048_game::referee::{Listener, Moment, Outcome};

use super::file::{END_BYTES, GAP, KEEP, LogFile, shorten};
use crate::results::file_names::{LOGS, file_stem};

const LINES_BEFORE_FORFEIT: usize = 10;
/// In characters, of a line that is repeated after a forfeit.
const LONGEST_REPEAT: usize = 300;

/// The log of one entrant. Its file is open only while it has a listener.
pub(crate) struct Log {
    pub(super) path: PathBuf,
    open: Mutex<Weak<Mutex<LogFile>>>,
}

impl Log {
    pub fn new(run_folder: &Path, role: Role, name: &str) -> Self {
        let folder = match role {
            Role::Player => run_folder.join(LOGS),
            Role::Computer => run_folder.join(LOGS).join("computers"),
        };
        Self {
            path: folder.join(file_stem(name) + ".log"),
            open: Mutex::default(),
        }
    }

    /// `opponent` goes into each line's tag, for an entrant that has several.
    pub fn listener(&self, opponent: Option<&str>) -> Box<dyn Listener> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let file = open
            .upgrade()
            .unwrap_or_else(|| Arc::new(Mutex::new(LogFile::new(self.path.clone()))));
        *open = Arc::downgrade(&file);
        Box::new(LogListener {
            file,
            opponent: opponent
                .map(|name| format!(" against {name}"))
                .unwrap_or_default(),
            last_lines: Vec::new(),
            last_game: 0,
        })
    }

    /// Shortens the file to its final size.
    pub fn finish(&self) {
        let open = self
            .open
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .upgrade();
        let _held = open.as_ref().map(|file| file.lock());
        // A log is not worth stopping the run for, and a full disk fails the result files too.
        let _ = shorten(&self.path);
    }
}

struct LogListener {
    file: Arc<Mutex<LogFile>>,
    opponent: String,
    last_lines: Vec<String>,
    last_game: u64,
}

impl LogListener {
    fn tag(&self, Moment { game, turn }: Moment) -> String {
        format!("game {game}{}, turn {turn}", self.opponent)
    }

    fn append(&self, text: &str) {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = file.append(text);
    }
}

impl Listener for LogListener {
    fn hear(&mut self, moment: Moment, lines: &str) {
        let tag = self.tag(moment);
        let tagged = |line| format!("{tag}: {}\n", without_control_codes(line));
        // Of a flood of lines only the two ends are kept, so only those are tagged.
        let mut lines = lines.lines();
        let start = take_one_end(lines.by_ref().map(tagged));
        let end = take_one_end(lines.by_ref().rev().map(tagged));
        let gap = lines.next().map(|_| GAP.to_owned());
        let all: Vec<_> = start
            .into_iter()
            .chain(gap)
            .chain(end.into_iter().rev())
            .collect();
        self.append(&all.concat());

        if std::mem::replace(&mut self.last_game, moment.game) != moment.game {
            self.last_lines.clear();
        }
        let last = &mut self.last_lines;
        last.extend_from_slice(&all[all.len().saturating_sub(LINES_BEFORE_FORFEIT)..]);
        last.drain(..last.len().saturating_sub(LINES_BEFORE_FORFEIT));
    }

    fn forfeited(&mut self, moment: Moment, outcome: Outcome) {
        if self.last_game != moment.game || self.last_lines.is_empty() {
            return;
        }
        let mut text = format!(
            "{KEEP}{}: {outcome}, after these lines:\n",
            self.tag(moment)
        );
        for line in self.last_lines.drain(..) {
            let _ = writeln!(text, "{KEEP}  {:.LONGEST_REPEAT$}", line.trim_end());
        }
        self.append(&text);
    }
}

/// Takes lines until they make up one end of a log.
fn take_one_end(mut lines: impl Iterator<Item = String>) -> Vec<String> {
    let (mut taken, mut bytes) = (Vec::new(), 0);
    while bytes < END_BYTES
        && let Some(line) = lines.next()
    {
        bytes += line.len();
        taken.push(line);
    }
    taken
}

/// A line with no colours or other control codes, so that it is safe to show in a terminal.
fn without_control_codes(line: &str) -> String {
    let mut pieces = line.split("\u{1b}[");
    let start = pieces.next();
    let after_codes = pieces.map(|piece| {
        let after_code = piece.split_once(|c| matches!(c, '@'..='~'));
        after_code.map_or("", |(_, text)| text)
    });
    let characters = start.into_iter().chain(after_codes).flat_map(str::chars);
    characters
        .filter(|&c| c == '\t' || !c.is_control())
        .collect()
}

#[cfg(test)]
mod tests {
    use arena2048_game::referee::Offence;

    use super::*;

    #[test]
    fn a_flood_leaves_its_start_its_end_and_the_lines_before_a_forfeit() {
        let folder = tempfile::tempdir().unwrap();
        let log = Log::new(folder.path(), Role::Player, "loud");
        let path = folder.path().join("logs/loud.log");
        let mut listener = log.listener(None);
        for game in 1..=60 {
            let moment = Moment { game, turn: 7 };
            listener.hear(moment, &"0123456789 and so on\n".repeat(5000));
            if game == 30 {
                listener.hear(moment, "\u{1b}[31mlast\u{1b}[0m words\u{7}\n");
                listener.forfeited(moment, Outcome::Forfeit(Role::Player, Offence::Crash));
            }
            assert!(path.metadata().unwrap().len() < 2 << 20);
        }
        log.finish();

        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.len().abs_diff(2 * END_BYTES) < 1000, "{}", text.len());
        assert!(text.starts_with("game 1, turn 7: 0123456789 and so on\n"));
        assert!(text.ends_with("game 60, turn 7: 0123456789 and so on\n"));
        assert!(text.contains("[...]\n! game 30, turn 7: player_crash, after these lines:\n"));
        assert!(text.contains("!   game 30, turn 7: last words\n[...]\ngame 5"));
    }
}
