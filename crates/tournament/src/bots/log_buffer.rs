//! What a bot prints for its log during a turn, held until the clock has stopped.

use arena2048_game::sys::Pipe;

/// If a bot floods its output, this much is kept of the start and of the end. A log has room for
/// no more.
const KEPT_BYTES: usize = 512 << 10;
const GAP: &[u8] = b"\n[...]\n";

/// How much of standard error the detail of a crash quotes.
const LAST_BYTES: usize = 600;
const LAST_LINES: usize = 5;

#[derive(Default)]
pub(super) struct LogBuffer {
    pending: Vec<u8>,
    last_errors: Vec<u8>,
}

impl LogBuffer {
    /// Takes whole lines.
    pub fn add(&mut self, pipe: Pipe, lines: &[u8]) {
        self.pending.extend_from_slice(lines);
        if self.pending.len() > 3 * KEPT_BYTES {
            let middle = KEPT_BYTES..self.pending.len() - KEPT_BYTES;
            self.pending.splice(middle, GAP.iter().copied());
        }
        if pipe == Pipe::Stderr {
            let last = &mut self.last_errors;
            last.extend_from_slice(&lines[lines.len().saturating_sub(LAST_BYTES)..]);
            last.drain(..last.len().saturating_sub(LAST_BYTES));
        }
    }

    pub fn take(&mut self) -> Option<String> {
        let pending = std::mem::take(&mut self.pending);
        (!pending.is_empty()).then(|| String::from_utf8_lossy(&pending).into_owned())
    }

    /// Forgets standard error so far, so that a detail quotes only its own game.
    pub fn start_game(&mut self) {
        self.last_errors.clear();
    }

    /// The last lines of standard error, joined into one.
    pub fn last_errors(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.last_errors);
        // Python underlines the place of an error, which makes no sense within one line.
        // Frames with no file are those of the course's adapter.
        let says_something = |line: &&str| {
            !line.trim_matches([' ', '^', '~']).is_empty() && !line.starts_with("File \"<")
        };
        let lines: Vec<_> = text.lines().map(str::trim).filter(says_something).collect();
        let last = &lines[lines.len().saturating_sub(LAST_LINES)..];
        (!last.is_empty()).then(|| last.join(" | "))
    }
}
