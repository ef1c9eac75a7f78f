//! Fits the board, its figures, a message and the keys into the window.

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::board::BoardScale;
use super::style::{FAINT, HEADING};
use crate::live::{Frame, Transcript};

const MIN_WIDTH: usize = 30;
/// The transcript goes beside the board if it gets this many columns there, and otherwise below.
const SIDE_WIDTH: usize = 30;
/// Kept free for a message, so that the board does not change size when one comes.
const MESSAGE_LINES: usize = 2;

pub(super) struct ScreenContent<'a> {
    pub title: &'a str,
    /// The score and the like.
    pub figures: Vec<String>,
    pub frame: Frame,
    pub message: (Style, String),
    /// The keys to list, each with what it does.
    pub keys: &'a [&'a str],
    pub transcript: &'a Transcript,
}

impl ScreenContent<'_> {
    /// At most `height` lines, none wider than `width`.
    pub fn lay_out(&self, width: usize, height: usize, has_colour: bool) -> Vec<String> {
        let mut lines = self.arrange(width, height);
        lines.truncate(height);
        if !has_colour {
            let strip = |line: &String| anstream::adapter::strip_str(line).to_string();
            lines = lines.iter().map(strip).collect();
        }
        lines
    }

    fn arrange(&self, width: usize, height: usize) -> Vec<String> {
        let room = width.max(MIN_WIDTH);
        let mut lines = styled(FAINT, vec![truncate(self.title, room)]);
        lines.extend(styled(HEADING, fill(&self.figures, "   ", room)));
        let keys = styled(FAINT, fill(self.keys, "  ", room));

        let around = lines.len() + MESSAGE_LINES + keys.len();
        let needs = |scale: BoardScale| {
            let (board_width, board_height) = scale.measure(&self.frame);
            (board_width.max(MIN_WIDTH), board_height + around)
        };
        let fits = |&scale: &BoardScale| needs(scale).0 <= width && needs(scale).1 <= height;
        let Some(scale) = BoardScale::ALL.into_iter().find(fits) else {
            let (columns, rows) = needs(BoardScale::ALL[BoardScale::ALL.len() - 1]);
            let text = format!("The window is too small: this needs {columns}x{rows}. q quits.");
            return wrap(&text, width);
        };

        let mut message = styled(self.message.0, wrap(&self.message.1, width));
        message.resize(message.len().max(MESSAGE_LINES), String::new());
        let (board_width, board_height) = scale.measure(&self.frame);
        // A long reason for a forfeit matters more than the keys.
        let used = lines.len() + board_height + message.len() + keys.len();

        let mut board = scale.draw(&self.frame);
        let side = width.saturating_sub(board_width + 2);
        let mut below = Vec::new();
        if side >= SIDE_WIDTH {
            for (line, printed) in board
                .iter_mut()
                .zip(self.transcript_lines(side, board_height))
            {
                *line += &format!("  {printed}");
            }
        } else {
            below = self.transcript_lines(width, height.saturating_sub(used));
        }
        [lines, board, message, keys, below].concat()
    }

    /// The end of the transcript.
    fn transcript_lines(&self, width: usize, height: usize) -> Vec<String> {
        let tail = self.transcript.tail(height).into_iter();
        let mut lines: Vec<_> = tail
            .flat_map(|line| hard_wrap(&line.to_string(), width))
            .collect();
        lines.split_off(lines.len().saturating_sub(height))
    }
}

fn styled(style: Style, lines: Vec<String>) -> Vec<String> {
    let paint = |line| format!("{style}{line}{style:#}");
    lines.into_iter().map(paint).collect()
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    fill(&text.split(' ').collect::<Vec<_>>(), " ", width)
}

/// Puts as many items on each line as fit.
fn fill(items: &[impl AsRef<str>], gap: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items.iter().map(AsRef::as_ref) {
        match lines.last_mut() {
            Some(line) if line.width() + gap.len() + item.width() <= width => {
                *line += &format!("{gap}{item}");
            }
            _ => lines.extend(hard_wrap(item, width)),
        }
    }
    lines
}

/// Breaks `text` wherever a line is full, which keeps the columns of a grid that a bot prints.
fn hard_wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
    for character in text.chars() {
        let needed = character.width().unwrap_or(0);
        if used + needed > width && used > 0 {
            lines.push(std::mem::take(&mut line));
            used = 0;
        }
        line.push(character);
        used += needed;
    }
    lines.push(line);
    lines
}

fn truncate(text: &str, width: usize) -> String {
    if text.width() <= width {
        text.to_owned()
    } else {
        hard_wrap(text, width - 1).swap_remove(0) + "…"
    }
}
