//! The full screen: takes over the terminal, and always restores it.

use std::io::{self, BufRead, BufReader, PipeReader, Write};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::layout::ScreenContent;
use super::streams::{Output, OutputCapture};
use crate::live::Transcript;

/// An interactive terminal.
pub(crate) struct Terminal {
    pub(super) output: Output,
    pub(super) has_colour: bool,
}

/// Why a full-screen view ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScreenExit {
    Quit,
    Interrupted,
    /// A thread aborted or panicked.
    Aborted,
}

pub(super) enum Input {
    /// Letters come in lower case.
    Key(KeyCode),
    Resized,
    Exit(ScreenExit),
}

/// The alternate screen, with keys read one by one. Dropping it restores the terminal, which also
/// happens after a panic or a signal.
pub(super) struct Screen {
    terminal: Terminal,
    pub inputs: Receiver<Input>,
    /// Keeps a compiled-in agent's `println!`, or a panic's message, from spoiling the screen.
    capture: Option<OutputCapture>,
    /// Disconnects once all that was captured is in the transcript.
    drained: Receiver<()>,
    transcript: Transcript,
    /// Whether to print the transcript on exit, since it says what went wrong.
    pub has_failed: bool,
    /// The window size and the lines that were last drawn.
    shown: ((u16, u16), Vec<String>),
}

impl Screen {
    /// Until it is dropped, whatever the process prints goes into `transcript`.
    pub fn open(terminal: Terminal, transcript: &Transcript) -> io::Result<Self> {
        let (sender, inputs) = crossbeam_channel::unbounded();
        #[cfg(unix)]
        {
            let send = |exit| {
                let sender = sender.clone();
                Box::new(move |_| _ = sender.send(Input::Exit(exit)))
            };
            super::signals::on_fatal_signal(
                send(ScreenExit::Interrupted),
                send(ScreenExit::Aborted),
            )?;
        }

        let (capture, printed) = OutputCapture::start()?;
        let (draining, drained) = crossbeam_channel::bounded(0);
        let copy = transcript.clone();
        thread::Builder::new().spawn(move || {
            let _draining = draining;
            copy_lines(printed, &copy);
        })?;

        let mut screen = Self {
            terminal,
            inputs,
            capture: Some(capture),
            drained,
            transcript: transcript.clone(),
            has_failed: false,
            shown: Default::default(),
        };
        terminal::enable_raw_mode()?;
        execute!(
            screen.terminal.output,
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        thread::Builder::new().spawn(move || read_keys(&sender))?;
        Ok(screen)
    }

    /// Writes the lines that have changed, in one go.
    pub fn draw(&mut self, content: &ScreenContent) -> io::Result<()> {
        // A serial line or a bare pseudo-terminal reports no size.
        let size = terminal::size().ok().filter(|size| size.0 > 0);
        let size = size.unwrap_or((80, 24));
        let lines = content.lay_out(size.0.into(), size.1.into(), self.terminal.has_colour);

        let mut bytes = Vec::new();
        if size != self.shown.0 {
            self.shown.1.clear();
            queue!(bytes, Clear(ClearType::All))?;
        }
        for row in 0..size.1 {
            let line = lines.get(usize::from(row));
            if line != self.shown.1.get(usize::from(row)) {
                queue!(bytes, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
                bytes.extend(line.map_or("", String::as_str).bytes());
            }
        }
        self.shown = (size, lines);
        self.terminal.output.write_all(&bytes)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Errors are ignored, since the terminal may have been closed.
        let _ = execute!(
            self.terminal.output,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
        self.capture = None;

        if self.has_failed || thread::panicking() {
            let _ = self.drained.recv_timeout(Duration::from_secs(1));
            for line in self.transcript.tail(40) {
                let _ = writeln!(self.terminal.output, "{line}");
            }
        }
    }
}

fn copy_lines(printed: PipeReader, transcript: &Transcript) {
    let (mut printed, mut line) = (BufReader::new(printed), Vec::new());
    while let Ok(1..) = io::Read::take(&mut printed, 4096).read_until(b'\n', &mut line) {
        transcript.add(None, &String::from_utf8_lossy(&line));
        line.clear();
    }
}

fn read_keys(inputs: &Sender<Input>) {
    loop {
        let input = match event::read() {
            Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('c'), true) => Input::Exit(ScreenExit::Interrupted),
                    (KeyCode::Char('d'), true) | (KeyCode::Char('q' | 'Q'), false) => {
                        Input::Exit(ScreenExit::Quit)
                    }
                    (KeyCode::Char(_), true) => continue,
                    (KeyCode::Char(letter), _) => {
                        Input::Key(KeyCode::Char(letter.to_ascii_lowercase()))
                    }
                    (code, _) => Input::Key(code),
                }
            }
            Ok(Event::Resize(..)) => Input::Resized,
            Ok(_) => continue,
            Err(_) => Input::Exit(ScreenExit::Interrupted),
        };
        let is_last = matches!(input, Input::Exit(_));
        if inputs.send(input).is_err() || is_last {
            return;
        }
    }
}
