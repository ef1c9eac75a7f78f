//! What agents print or note during a game.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arena2048_game::agent::Role;
use arena2048_game::referee::{Listener, Moment};

const MOST_LINES: usize = 1000;
const LONGEST_LINE: usize = 500;

/// The latest lines, with no terminal escapes in them. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Transcript(Arc<Mutex<VecDeque<Line>>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Who printed it, and on which turn. That is not known for prints inside this process.
    pub source: Option<(Role, u64)>,
    pub text: String,
}

impl Transcript {
    pub fn add(&self, source: Option<(Role, u64)>, text: &str) {
        let mut lines = self.lock();
        for line in text.lines() {
            let plain = anstream::adapter::strip_str(line).flat_map(str::chars);
            let harmless = |character: char| {
                if character.is_control() {
                    ' '
                } else {
                    character
                }
            };
            let text = plain.take(LONGEST_LINE).map(harmless).collect();
            if lines.len() == MOST_LINES {
                lines.pop_front();
            }
            lines.push_back(Line { source, text });
        }
    }

    /// The last `count` lines, oldest first.
    pub fn tail(&self, count: usize) -> Vec<Line> {
        let lines = self.lock();
        let skipped = lines.len().saturating_sub(count);
        lines.iter().skip(skipped).cloned().collect()
    }

    /// Removes and returns every line.
    pub fn take(&self) -> Vec<Line> {
        self.lock().drain(..).collect()
    }

    pub(super) fn listener(&self, role: Role) -> impl Listener + use<> {
        TranscriptListener(self.clone(), role)
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Line>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Writes `12: text` for the Player's twelfth turn, and names the Computer, who seldom speaks.
impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.source {
            Some((Role::Player, turn)) => write!(f, "{turn}: {}", self.text),
            Some((Role::Computer, turn)) => write!(f, "{turn}, Computer: {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

struct TranscriptListener(Transcript, Role);

impl Listener for TranscriptListener {
    fn hear(&mut self, moment: Moment, lines: &str) {
        self.0.add(Some((self.1, moment.turn)), lines);
    }
}
