//! Sorting a bot's output into replies and lines for the log, in bounded memory.

use arena2048_game::sys::Pipe;

use super::log_buffer::LogBuffer;
use super::protocol::{HAND_OVER, answers_greeting};

/// The limit on a line of the protocol. A longer line for the log is broken up instead.
pub(super) const LONGEST_LINE: usize = 64 << 10;

/// A line on standard output that is not for the log.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum StdoutLine {
    Text(String),
    TooLong,
}

#[derive(Default)]
pub(super) struct BotOutput {
    /// By [`Pipe`]: the start of a line whose end has not come.
    partial: [Vec<u8>; 2],
    /// The reply, and the first line beyond it. After that the bot has forfeited anyway.
    replies: [Option<StdoutLine>; 2],
    pub log: LogBuffer,
    /// Until our set-up hands over to the bot, no line is a reply.
    pub is_setting_up: bool,
    /// Until the bot answers its greeting, what else it prints is for the log. Libraries print as
    /// they load, before the bot can keep them off its standard output.
    pub is_loading: bool,
    /// The last such line, in case it was meant as the answer.
    pub printed_while_loading: Option<String>,
    /// The place in its code at which the course's adapter last saw a slow submission.
    pub still_at: Option<String>,
}

impl BotOutput {
    pub fn push(&mut self, pipe: Pipe, bytes: &[u8]) {
        let mut text = std::mem::take(&mut self.partial[pipe as usize]);
        text.extend_from_slice(bytes);
        let last_end = text.iter().rposition(|&byte| byte == b'\n');
        let whole = last_end.map_or(0, |at| at + 1);
        match pipe {
            Pipe::Stderr => self.log.add(pipe, &text[..whole]),
            Pipe::Stdout => {
                let lines = text[..whole].split_inclusive(|&byte| byte == b'\n');
                lines.for_each(|line| self.route(line));
            }
        }
        text.drain(..whole);

        if text.len() > LONGEST_LINE {
            let is_comment = pipe == Pipe::Stdout && is_for_log(&text);
            text.push(b'\n');
            match pipe {
                Pipe::Stderr => self.log.add(pipe, &text),
                Pipe::Stdout => self.route(&text),
            }
            text.clear();
            text.extend(is_comment.then_some(b'#'));
        }
        self.partial[pipe as usize] = text;
    }

    fn route(&mut self, line: &[u8]) {
        if self.is_setting_up {
            let before = trimmed(line).strip_suffix(HAND_OVER.as_bytes());
            self.is_setting_up = before.is_none();
            if before.is_none_or(|text| !text.is_empty()) {
                self.log.add(Pipe::Stdout, line);
            }
            return;
        }
        if let Some(place) = trimmed(line).strip_prefix(b"# still at ") {
            self.still_at =
                Some(String::from_utf8_lossy(&place[..place.len().min(200)]).into_owned());
        }
        if self.is_loading {
            let text = String::from_utf8_lossy(trimmed(line));
            if text.is_empty() {
                return;
            } else if answers_greeting(&text) {
                (self.is_loading, self.printed_while_loading) = (false, None);
            } else if !is_for_log(line) {
                self.printed_while_loading = Some(text.into_owned());
                return self.log.add(Pipe::Stdout, line);
            }
        }
        match self.replies.iter_mut().find(|reply| reply.is_none()) {
            Some(free) if !is_for_log(line) => {
                *free = Some(if line.len() > LONGEST_LINE + 1 {
                    StdoutLine::TooLong
                } else {
                    StdoutLine::Text(String::from_utf8_lossy(trimmed(line)).into_owned())
                });
            }
            _ => self.log.add(Pipe::Stdout, line),
        }
    }

    pub fn has_line(&self) -> bool {
        self.replies[0].is_some()
    }

    pub fn take(&mut self) -> Option<StdoutLine> {
        let first = self.replies[0].take()?;
        self.replies.swap(0, 1);
        Some(first)
    }

    /// The text on standard output with no line end after it.
    pub fn unfinished(&self) -> Option<String> {
        let partial = &self.partial[Pipe::Stdout as usize];
        (!is_for_log(partial)).then(|| String::from_utf8_lossy(trimmed(partial)).into_owned())
    }

    /// Logs an unfinished line of standard error, for when no more will come.
    pub fn finish(&mut self) {
        if !self.partial[Pipe::Stderr as usize].is_empty() {
            self.push(Pipe::Stderr, b"\n");
        }
    }
}

/// Also drops a byte-order mark, since some runtimes on Windows start their output with one.
fn trimmed(line: &[u8]) -> &[u8] {
    let mark = "\u{FEFF}".as_bytes();
    line.strip_prefix(mark).unwrap_or(line).trim_ascii()
}

fn is_for_log(line: &[u8]) -> bool {
    matches!(trimmed(line), [] | [b'#', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> Option<StdoutLine> {
        Some(StdoutLine::Text(text.to_owned()))
    }

    #[test]
    fn a_reply_is_found_however_the_bytes_arrive() {
        let output = "\u{FEFF}# thinking\n\n  Left \r\nup\nunfinished".as_bytes();
        for size in 1..=output.len() {
            let mut lines = BotOutput::default();
            output
                .chunks(size)
                .for_each(|chunk| lines.push(Pipe::Stdout, chunk));
            assert_eq!(
                [lines.take(), lines.take(), lines.take()],
                [line("Left"), line("up"), None]
            );
            assert_eq!(lines.unfinished().as_deref(), Some("unfinished"));
            assert_eq!(lines.log.take().unwrap(), "\u{FEFF}# thinking\n\n");
        }
    }

    #[test]
    fn only_a_reply_can_be_too_long() {
        let mut lines = BotOutput::default();
        lines.push(Pipe::Stdout, b"#");
        for _ in 0..100 {
            lines.push(Pipe::Stdout, &[b'x'; 50_000]);
            lines.push(Pipe::Stderr, &[b'x'; 50_000]);
            assert!(
                lines
                    .partial
                    .iter()
                    .all(|partial| partial.len() <= LONGEST_LINE)
            );
        }
        lines.push(Pipe::Stdout, b"\nleft\n");
        assert_eq!(lines.take(), line("left"));

        lines.push(Pipe::Stdout, &[b'x'; LONGEST_LINE]);
        assert_eq!(lines.take(), None);
        lines.push(Pipe::Stdout, b"x");
        assert_eq!(lines.take(), Some(StdoutLine::TooLong));
    }
}
