//! The two output streams: results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use super::screen::Terminal;
use super::streams::{Output, clone_output, is_reader_gone, take_stdout};
use super::style::{ERROR, WARNING};

static IS_MUTED: AtomicBool = AtomicBool::new(false);

/// Colour is kept only on a terminal, and not under `NO_COLOR`.
pub(crate) struct Console {
    stdout: AutoStream<Output>,
    has_reader: bool,
}

/// The text that `--json` prints.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is text") + "\n"
}

impl Console {
    pub fn open() -> io::Result<Self> {
        let stdout = AutoStream::auto(take_stdout()?);
        Ok(Self {
            stdout,
            has_reader: true,
        })
    }

    /// The terminal, if standard input and output are both one that can show a full screen.
    pub fn terminal(&self) -> Option<Terminal> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if is_dumb || !self.stdout.is_terminal() || !io::stdin().is_terminal() {
            return None;
        }
        Some(Terminal {
            output: clone_output(self.stdout.as_inner()).ok()?,
            has_colour: self.stdout.current_choice() != ColorChoice::Never,
        })
    }

    /// False once a write has found the pipe or the terminal closed.
    pub fn has_reader(&self) -> bool {
        self.has_reader
    }

    /// From now on nothing is printed, by any thread.
    pub fn mute() {
        IS_MUTED.store(true, Ordering::SeqCst);
    }

    /// Prints a result. A closed terminal or pipe, as after `head`, is not an error.
    pub fn print(&mut self, text: &str) -> io::Result<()> {
        self.write_all(text.as_bytes())
    }

    /// Prints a line to standard error. A failure is ignored, since it could not be reported.
    pub fn note(text: impl Display) {
        if !IS_MUTED.load(Ordering::SeqCst) {
            let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
        }
    }

    pub fn warn(text: impl Display) {
        Self::note(format_args!("{WARNING}warning{WARNING:#}: {text}"));
    }

    pub fn error(text: impl Display) {
        Self::note(format_args!("{ERROR}error{ERROR:#}: {text}"));
    }
}

/// Prints a result piece by piece, as [`Console::print`] prints it whole.
impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !IS_MUTED.load(Ordering::SeqCst) {
            match self.stdout.write_all(bytes) {
                Err(error) if is_reader_gone(self.stdout.as_inner(), &error) => {
                    self.has_reader = false
                }
                written => written?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
