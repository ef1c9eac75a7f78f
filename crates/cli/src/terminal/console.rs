//! The two output streams: results on one, everything else on the other.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};

use super::screen::Terminal;
use super::{ERROR, WARNING};

static IS_MUTED: AtomicBool = AtomicBool::new(false);

/// Colour is kept only on a terminal, and not under `NO_COLOR`.
pub(crate) struct Console {
    stdout: AutoStream<super::Output>,
    is_read: bool,
}

impl Console {
    pub fn open() -> io::Result<Self> {
        let stdout = AutoStream::auto(super::take_stdout()?);
        Ok(Self {
            stdout,
            is_read: true,
        })
    }

    /// The terminal, if both keys and output go through one that can draw.
    pub fn terminal(&self) -> Option<Terminal> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if is_dumb || !self.stdout.is_terminal() || !io::stdin().is_terminal() {
            return None;
        }
        Some(Terminal {
            output: super::clone_output(self.stdout.as_inner()).ok()?,
            has_colour: self.stdout.current_choice() != ColorChoice::Never,
        })
    }

    /// False once the reader has gone away.
    pub fn is_read(&self) -> bool {
        self.is_read
    }

    /// From now on nothing is printed, by any thread.
    pub fn mute() {
        IS_MUTED.store(true, Ordering::SeqCst);
    }

    /// Prints a result. A reader that has gone away, as `head` does, is no error.
    pub fn print(&mut self, text: &str) -> io::Result<()> {
        if IS_MUTED.load(Ordering::SeqCst) {
            return Ok(());
        }
        match self.stdout.write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_read = false;
                Ok(())
            }
            written => written,
        }
    }

    /// Prints a line to standard error, where a failure has nowhere left to be reported.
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
